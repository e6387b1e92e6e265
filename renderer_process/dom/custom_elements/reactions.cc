#include "renderer_process/dom/custom_elements/reactions.h"

#include <algorithm>
#include <memory>

#include "renderer_process/dom/custom_elements/reaction_scope.h"
#include "renderer_process/dom/custom_elements/registry.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::dom {
namespace {

// The elements that have reactions. The backup microtask owns it, as no scope lasts until a microtask checkpoint
// without holding it too.
struct ElementQueue {
  ~ElementQueue() {
    Current() = nullptr;
    ReactionScope::queued_elements = 0;
  }

  static ElementQueue*& Current() {
    static constinit thread_local ElementQueue* current = nullptr;
    return current;
  }

  std::weak_ptr<ElementQueue> self;
  RootedVector<Element> elements;
  bool backup_is_due = false;
};

// https://html.spec.whatwg.org/#enqueue-an-element-on-the-appropriate-element-queue
void EnqueueReaction(Element& element, CustomElementReaction reaction) {
  EnsureCustomData(element).reactions.push_back(std::move(reaction));
  ElementQueue*& current = ElementQueue::Current();
  const std::shared_ptr<ElementQueue> queue = current ? current->self.lock() : std::make_shared<ElementQueue>();
  queue->self = queue;
  current = queue.get();
  queue->elements.push_back(&element);
  ++ReactionScope::queued_elements;
  if (std::exchange(queue->backup_is_due, true)) return;
  scheduler::EventLoop::Current().QueueMicrotask([queue] {
    queue->backup_is_due = false;
    // A scope of the parser's is still at work if its callback's return is what has started this checkpoint.
    if (queue->self.use_count() == 1) ReactionScope::InvokeFrom(0);
  });
}

void InvokeReactionsOf(Element& element) {
  CustomElementData& data = EnsureCustomData(element);
  while (data.next_reaction < data.reactions.size()) {
    const CustomElementReaction reaction = std::move(data.reactions[data.next_reaction++]);
    if (!data.definition) continue;
    reaction.kind == CustomElementReaction::kUpgrade ? Upgrade(element, *data.definition)
                                                     : data.definition->InvokeCallback(element, reaction);
  }
  data.reactions.clear();
  data.next_reaction = 0;
}

Nullable<DomString> NullableCopy(const DomString* text) {
  return text ? Nullable<DomString>(*text) : Nullable<DomString>();
}

}  // namespace

CustomElementData& EnsureCustomData(Element& element) {
  Member<CustomElementData>& data = element.EnsureRareData().custom;
  if (!data) data = Make<CustomElementData>();
  return *data;
}

// https://html.spec.whatwg.org/#invoke-custom-element-reactions
void ReactionScope::InvokeFrom(size_t start) {
  const std::shared_ptr<ElementQueue> queue = ElementQueue::Current()->self.lock();
  for (size_t index = start; index < queued_elements; ++index) InvokeReactionsOf(*queue->elements[index]);
  queue->elements.Items().resize(queued_elements = start);
}

void EnqueueCallback(Element& element, CustomElementReaction reaction) {
  if (EnsureCustomData(element).definition->has_callback[reaction.kind]) EnqueueReaction(element, std::move(reaction));
}

void EnqueueAttributeChanged(Element& element, const Attribute& attribute, const DomString* old_value,
                             const DomString* value) {
  const Atom name = attribute.LocalName();
  if (!std::ranges::contains(EnsureCustomData(element).definition->observed_attributes, name)) return;
  EnqueueCallback(element, {CustomElementReaction::kAttributeChanged, name, NullableCopy(old_value),
                            NullableCopy(value), NullIfEmpty(attribute.namespace_uri)});
}

void EnqueueMoved(Element& element) {
  if (EnsureCustomData(element).definition->has_callback[CustomElementReaction::kMoved])
    return EnqueueCallback(element, {CustomElementReaction::kMoved});
  EnqueueCallback(element, {CustomElementReaction::kDisconnected});
  EnqueueCallback(element, {CustomElementReaction::kConnected});
}

void TryToUpgrade(Element& element) {
  if (element.CustomState() != CustomElementState::kNone) return;
  CustomElementDefinition* definition = LookUpDefinition(element);
  if (!definition) return;
  EnsureCustomData(element).definition = definition;
  EnqueueReaction(element, {CustomElementReaction::kUpgrade});
}

void Upgrade(Element& element, CustomElementDefinition& definition) {
  // 1-3. Until the constructor has returned, what it does to the element causes no reactions.
  if (element.CustomState() != CustomElementState::kNone) return;
  CustomElementData& data = EnsureCustomData(element);
  data.definition = &definition;
  element.SetCustomState(CustomElementState::kFailed);

  // 4-5.
  for (const Attribute& attribute : element.Attributes()) {
    EnqueueAttributeChanged(element, attribute, nullptr, &attribute.value);
  }
  if (element.IsConnected()) EnqueueCallback(element, {CustomElementReaction::kConnected});

  // 6-10. Without a definition, the element's reactions are dropped.
  definition.construction_stack.emplace_back(&element);
  const bool constructed = definition.ConstructInPlace(element);
  definition.construction_stack.pop_back();
  if (constructed) return element.SetCustomState(CustomElementState::kCustom);
  data.definition = nullptr;
}

}  // namespace bulkhead::dom
