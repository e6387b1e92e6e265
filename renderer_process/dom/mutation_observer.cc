#include "renderer_process/dom/mutation_observer.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/slot_assignment.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::dom {
namespace {

// Calls `visit` for each observer that is registered on `target`, or for the subtree of one of its ancestors.
template <typename Visit>
void ForEachRegistration(const Node& target, Visit visit) {
  for (const Node* node = &target; node; node = node->Parent()) {
    if (!node->RareData()) continue;
    for (const RegisteredObserver& registered : node->RareData()->observers) {
      if (node == &target || registered.options.subtree) visit(registered);
    }
  }
}

bool WantsRecord(const MutationObserverInit& options, MutationType type, const Attribute* attribute) {
  if (type == MutationType::kChildList) return options.child_list;
  if (type == MutationType::kCharacterData) return *options.character_data;
  if (!options.attribute_filter) return *options.attributes;
  return attribute->namespace_uri.empty() && std::ranges::contains(*options.attribute_filter, attribute->name);
}

NodeList& ListOrEmpty(Member<NodeList>& list) {
  if (!list) list = Make<StaticNodeList>();
  return *list;
}

}  // namespace

void MutationRecord::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(target_);
  visitor->Trace(added_);
  visitor->Trace(removed_);
  visitor->Trace(previous_sibling_);
  visitor->Trace(next_sibling_);
}

std::string_view MutationRecord::Type() const {
  if (type_ == MutationType::kChildList) return "childList";
  return type_ == MutationType::kAttributes ? "attributes" : "characterData";
}

NodeList& MutationRecord::AddedNodes() { return ListOrEmpty(added_); }

NodeList& MutationRecord::RemovedNodes() { return ListOrEmpty(removed_); }

// The observers that the queued microtask will notify. That microtask owns it.
struct MutationObserver::Pending {
  RootedVector<MutationObserver> observers;
  RootedVector<Document> documents_with_stale_slots;
  RootedVector<Element> signal_slots;
  bool closed = false;
};

MutationObserver::MutationObserver(MutationCallback& callback) : callback_(&callback) {
  static constinit thread_local uint64_t created = 0;
  creation_order_ = ++created;
}

void MutationObserver::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(callback_);
  TraceAll(visitor, nodes_);
  TraceAll(visitor, transient_nodes_);
  TraceAll(visitor, records_);
}

// https://dom.spec.whatwg.org/#dom-mutationobserver-observe
DomResult<void> MutationObserver::Observe(Node& target, MutationObserverInit options) {
  // 1-6. Asking for a detail of a kind of change implies that kind, and must not contradict it.
  options.attributes = options.attributes.value_or(options.attribute_old_value || options.attribute_filter);
  options.character_data = options.character_data.value_or(options.character_data_old_value.has_value());
  if (!options.child_list && !*options.attributes && !*options.character_data) {
    return Fail(DomError::kTypeError, "One of childList, attributes and characterData must be true.");
  }
  if (!*options.attributes && (options.attribute_old_value == true || options.attribute_filter)) {
    return Fail(DomError::kTypeError, "attributeOldValue and attributeFilter need attributes to be true.");
  }
  if (!*options.character_data && options.character_data_old_value == true) {
    return Fail(DomError::kTypeError, "characterDataOldValue needs characterData to be true.");
  }

  // 7-8. Observing a node again replaces the options.
  target.NodeDocument().DidGainMutationObserver();
  std::vector<RegisteredObserver>& observers = target.EnsureRareData().observers;
  for (RegisteredObserver& registered : observers) {
    if (registered.observer != this || registered.transient) continue;
    registered.options = std::move(options);
    RemoveTransientObservers();
    return {};
  }
  observers.push_back({.observer = this, .options = std::move(options)});
  nodes_.emplace_back(&target);
  return {};
}

void MutationObserver::Disconnect() {
  RemoveTransientObservers();
  for (const WeakMember<Node>& node : nodes_) {
    if (node) std::erase_if(node->RareData()->observers, [this](const auto& entry) { return entry.observer == this; });
  }
  nodes_.clear();
  records_.clear();
}

RootedVector<MutationRecord> MutationObserver::TakeRecords() {
  RootedVector<MutationRecord> records;
  records.Items().swap(records_);
  return records;
}

bool MutationObserver::IsObserved(const Node& target) {
  bool observed = false;
  ForEachRegistration(target, [&](const RegisteredObserver&) { observed = true; });
  return observed;
}

void MutationObserver::QueueChildList(Node& target, NodeList* added, NodeList* removed, Node* previous, Node* next) {
  Queue(MutationType::kChildList, target, nullptr, [&](MutationRecord& record, const MutationObserverInit&) {
    record.added_ = added;
    record.removed_ = removed;
    record.previous_sibling_ = previous;
    record.next_sibling_ = next;
  });
}

void MutationObserver::QueueAttribute(Element& target, const Attribute& attribute, const DomString* old_value) {
  Queue(MutationType::kAttributes, target, &attribute,
        [&](MutationRecord& record, const MutationObserverInit& options) {
          record.attribute_name_ = attribute.LocalName();
          record.attribute_namespace_ = NullIfEmpty(attribute.namespace_uri);
          if (old_value && options.attribute_old_value == true) record.old_value_ = *old_value;
        });
}

void MutationObserver::QueueCharacterData(Node& target, const DomString& old_value) {
  Queue(MutationType::kCharacterData, target, nullptr,
        [&](MutationRecord& record, const MutationObserverInit& options) {
          if (options.character_data_old_value == true) record.old_value_ = old_value;
        });
}

// An observer gets one record, however many of its registrations match. Each of those may add to it.
template <typename Fill>
void MutationObserver::Queue(MutationType type, Node& target, const Attribute* attribute, Fill fill) {
  std::vector<MutationObserver*> told;  // The nodes that they are registered on keep them alive.
  ForEachRegistration(target, [&](const RegisteredObserver& registered) {
    if (!WantsRecord(registered.options, type, attribute)) return;
    MutationObserver& observer = *registered.observer;
    if (!std::ranges::contains(told, &observer)) {
      told.push_back(&observer);
      observer.records_.emplace_back(Make<MutationRecord>(type, target));
      observer.ScheduleDelivery();
    }
    fill(*observer.records_.back(), registered.options);
  });
}

void MutationObserver::FollowRemovedNode(Node& node, Node& old_parent) {
  ForEachRegistration(old_parent, [&](const RegisteredObserver& registered) {
    if (!registered.options.subtree) return;
    node.EnsureRareData().observers.push_back({registered.observer, registered.options, /*transient=*/true});
    registered.observer->transient_nodes_.emplace_back(&node);
    registered.observer->ScheduleDelivery();
  });
}

// https://dom.spec.whatwg.org/#queue-a-mutation-observer-compound-microtask
MutationObserver::Pending& MutationObserver::EnsurePending() {
  static thread_local std::weak_ptr<Pending> queued;
  std::shared_ptr<Pending> pending = queued.lock();
  if (!pending || pending->closed) {
    queued = pending = std::make_shared<Pending>();
    scheduler::EventLoop::Current().QueueMicrotask([pending] { NotifyObservers(*pending); });
  }
  return *pending;
}

void MutationObserver::ScheduleDelivery() {
  RootedVector<MutationObserver>& observers = EnsurePending().observers;
  if (!std::ranges::contains(observers.Items(), this, &Member<MutationObserver>::Get)) observers.push_back(this);
}

void MutationObserver::QueueSlotAssignment(Document& document) {
  EnsurePending().documents_with_stale_slots.push_back(&document);
}

void MutationObserver::QueueSlotChange(Element& slot) { EnsurePending().signal_slots.push_back(&slot); }

// https://dom.spec.whatwg.org/#notify-mutation-observers
void MutationObserver::NotifyObservers(Pending& pending) {
  for (const Member<Document>& document : pending.documents_with_stale_slots) SlotAssignment::Update(*document);
  for (const Member<Element>& slot : pending.signal_slots) LinksOf(*slot)->is_signaled = false;
  pending.closed = true;
  std::ranges::sort(pending.observers.Items(), {}, [](const auto& observer) { return observer->creation_order_; });
  for (const Member<MutationObserver>& observer : pending.observers) {
    const RootedVector<MutationRecord> records = observer->TakeRecords();
    observer->RemoveTransientObservers();
    if (!records.empty()) observer->callback_->Invoke(observer.Get(), records, *observer);
  }
  for (const Member<Element>& slot : pending.signal_slots) slot->FireEvent("slotchange"_name, {.bubbles = true});
}

void MutationObserver::RemoveTransientObservers() {
  for (const Member<Node>& node : transient_nodes_) {
    std::erase_if(node->RareData()->observers,
                  [this](const RegisteredObserver& entry) { return entry.transient && entry.observer == this; });
  }
  transient_nodes_.clear();
}

}  // namespace bulkhead::dom
