#include "renderer_process/dom/slot_assignment.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {
namespace {

SlotLinks& EnsureLinks(Node& node) {
  Member<SlotLinks>& links = node.EnsureRareData().slot_links;
  if (!links) links = Make<SlotLinks>();
  return *links;
}

Node* FirstAssigned(const Node& slot) { return slot.HasAssignedNodes() ? LinksOf(slot)->first.Get() : nullptr; }

bool IsSlottable(const Node& node) { return node.IsElement() || node.IsText(); }

DomString SlotNameOf(const Node& node) {
  return node.IsElement() ? As<Element>(&node)->AttributeValue("slot"_name) : DomString();
}

// A change to a slot's own children matters only while it shows them.
void SignalIfFallbackShows(Node& parent) {
  if (parent.IsInShadowTree() && IsSlot(parent) && !parent.HasAssignedNodes()) {
    SlotAssignment::Signal(static_cast<Element&>(parent));
  }
}

// A node of that slot name is leaving, perhaps before its slot has been given it.
void SignalSlotIfOwed(const DomString& name, const ShadowRoot& root) {
  if (!root.slots_are_stale || root.Options().slot_assignment == SlotAssignmentMode::kManual) return;
  for (Element& slot : DescendantElementsOf(root)) {
    if (IsSlot(slot) && slot.AttributeValue("name"_name) == name) return SlotAssignment::Signal(slot);
  }
}

// Each slot in tree order, with the nodes that it should have. https://dom.spec.whatwg.org/#find-slotables
std::vector<std::pair<Element*, std::vector<Node*>>> FindSlottables(const ShadowRoot& root) {
  const bool is_manual = root.Options().slot_assignment == SlotAssignmentMode::kManual;
  std::vector<std::pair<Element*, std::vector<Node*>>> slots;
  std::unordered_map<DomString, size_t> by_name;
  for (Element& slot : DescendantElementsOf(root)) {
    if (!IsSlot(slot)) continue;
    by_name.try_emplace(slot.AttributeValue("name"_name), slots.size());
    std::vector<Node*>& nodes = slots.emplace_back(&slot, std::vector<Node*>()).second;
    if (!is_manual || !LinksOf(slot)) continue;
    for (const Member<Node>& node : LinksOf(slot)->manual_nodes) {
      if (node->Parent() == root.Host()) nodes.push_back(node.Get());
    }
  }
  if (is_manual || slots.empty()) return slots;
  for (Node& child : ChildrenOf(*root.Host())) {
    const auto found = by_name.find(SlotNameOf(child));
    if (IsSlottable(child) && found != by_name.end()) slots[found->second].second.push_back(&child);
  }
  return slots;
}

}  // namespace

void SlotLinks::Trace(Visitor* visitor) const {
  visitor->Trace(slot);
  visitor->Trace(previous);
  visitor->Trace(next);
  visitor->Trace(manual_slot);
  visitor->Trace(first);
  visitor->Trace(last);
  TraceAll(visitor, manual_nodes);
}

void SlotAssignment::Update(Document& document) {
  std::vector<Member<ShadowRoot>>& roots = document.roots_with_stale_slots_;
  for (const Member<ShadowRoot>& root : roots) Recompute(*root);
  roots.clear();
}

Element* SlotAssignment::SlotOf(const Node& node) {
  ShadowRoot* root = node.Parent() ? node.Parent()->GetShadowRoot() : nullptr;
  if (root) Recompute(*root);
  return root && LinksOf(node) ? LinksOf(node)->slot.Get() : nullptr;
}

// https://dom.spec.whatwg.org/#find-flattened-slotables
std::vector<Node*> SlotAssignment::AssignedNodes(Element& slot, bool flatten) {
  std::vector<Node*> result;
  std::vector<Node*> stack;
  if (slot.IsInShadowTree()) stack.push_back(&slot);
  while (!stack.empty()) {
    Node& node = *stack.back();
    stack.pop_back();
    if (&node != &slot && !(flatten && IsSlot(node) && node.IsInShadowTree())) {
      if (IsSlottable(node)) result.push_back(&node);
      continue;
    }
    Recompute(*ContainingShadowRoot(node));
    if (node.HasAssignedNodes()) {
      for (Node* at = LinksOf(node)->last.Get(); at; at = LinksOf(*at)->previous.Get()) stack.push_back(at);
    } else if (flatten) {
      for (Node* at = node.LastChild(); at; at = at->PreviousSibling()) stack.push_back(at);
    }
  }
  return result;
}

void SlotAssignment::AssignManually(Element& slot, const std::vector<Node*>& nodes) {
  std::vector<Member<Node>>& own = EnsureLinks(slot).manual_nodes;
  for (const Member<Node>& node : own) LinksOf(*node)->manual_slot = nullptr;
  own.clear();
  for (Node* node : nodes) {
    Element* earlier = std::exchange(EnsureLinks(*node).manual_slot, &slot).Get();
    if (earlier == &slot) continue;
    if (earlier) {
      std::erase(LinksOf(*earlier)->manual_nodes, node);
      Invalidate(ContainingShadowRoot(*earlier));
    }
    own.emplace_back(node);
  }
  Invalidate(ContainingShadowRoot(slot));
}

void SlotAssignment::DidInsert(Node& child) {
  Node& parent = *child.Parent();
  if (IsSlottable(child)) Invalidate(parent.GetShadowRoot());
  if (!parent.IsInShadowTree()) return;
  SignalIfFallbackShows(parent);
  bool has_slot = false;
  for (Node& node : InclusiveDescendantsOf(child)) {
    node.in_shadow_tree_ = true;
    has_slot |= IsSlot(node);
  }
  if (has_slot) Invalidate(ContainingShadowRoot(parent));
}

void SlotAssignment::WillRemove(Node& child) {
  Node& parent = *child.Parent();
  if (IsSlottable(child) && parent.GetShadowRoot()) SignalSlotIfOwed(SlotNameOf(child), *parent.GetShadowRoot());
  Unlink(child);
  if (!parent.IsInShadowTree()) return;
  SignalIfFallbackShows(parent);
  bool has_slot = false;
  for (Node& node : InclusiveDescendantsOf(child)) {
    has_slot |= IsSlot(node);
    while (Node* assigned = FirstAssigned(node)) Unlink(*assigned);
  }
  for (Node& node : InclusiveDescendantsOf(child)) node.in_shadow_tree_ = false;
  if (has_slot) Invalidate(ContainingShadowRoot(parent));
}

void SlotAssignment::DidChangeAttribute(Element& element, const Atom& name, const DomString* old_value) {
  if (ShadowRoot* root = name == "slot"_name && element.Parent() ? element.Parent()->GetShadowRoot() : nullptr) {
    if (const DomString old_name = old_value ? *old_value : DomString(); old_name != SlotNameOf(element))
      SignalSlotIfOwed(old_name, *root);
    Invalidate(root);
  }
  if (name == "name"_name && IsSlot(element)) Invalidate(ContainingShadowRoot(element));
}

void SlotAssignment::Signal(Element& slot) {
  if (!std::exchange(EnsureLinks(slot).is_signaled, true)) MutationObserver::QueueSlotChange(slot);
}

void SlotAssignment::Invalidate(ShadowRoot* root) {
  if (!root || std::exchange(root->slots_are_stale, true)) return;
  Document& document = root->NodeDocument();
  document.roots_with_stale_slots_.emplace_back(root);
  MutationObserver::QueueSlotAssignment(document);
}

// https://dom.spec.whatwg.org/#assign-slotables-for-a-tree
void SlotAssignment::Recompute(ShadowRoot& root) {
  if (!std::exchange(root.slots_are_stale, false)) return;
  auto slots = FindSlottables(root);
  // The nodes at the start of a slot that are already right stay, with their styles and boxes.
  for (auto& [slot, wanted] : slots) {
    Node* kept = FirstAssigned(*slot);
    auto missing = wanted.begin();
    for (; missing != wanted.end() && *missing == kept; ++missing) kept = LinksOf(*kept)->next.Get();
    wanted.erase(wanted.begin(), missing);
    if (kept || !wanted.empty()) Signal(*slot);
    while (kept) Unlink(*std::exchange(kept, LinksOf(*kept)->next.Get()));
  }
  for (const auto& [slot, missing] : slots) {
    for (Node* node : missing) Link(*node, *slot);
  }
}

void SlotAssignment::Link(Node& node, Element& slot) {
  Document& document = slot.NodeDocument();
  if (!slot.HasAssignedNodes()) {
    for (Node& fallback : ChildrenOf(slot)) document.NotifyLeavingFlatTree(fallback);
  }
  SlotLinks& links = EnsureLinks(node);
  SlotLinks& holder = EnsureLinks(slot);
  links.slot = &slot;
  links.previous = holder.last;
  (holder.last ? LinksOf(*holder.last)->next : holder.first) = &node;
  holder.last = &node;
  slot.has_assigned_nodes_ = true;
  document.NotifyEnteredFlatTree(node);
}

void SlotAssignment::Unlink(Node& node) {
  SlotLinks* links = LinksOf(node);
  if (!links || !links->slot) return;
  Document& document = node.NodeDocument();
  document.NotifyLeavingFlatTree(node);

  Element& slot = *links->slot.Release();
  SlotLinks& holder = *slot.RareData()->slot_links;
  SlotLinks* before = links->previous ? LinksOf(*links->previous) : nullptr;
  SlotLinks* after = links->next ? LinksOf(*links->next) : nullptr;
  (before ? before->next : holder.first) = links->next;
  (after ? after->previous : holder.last) = links->previous;
  links->previous = nullptr;
  links->next = nullptr;
  Signal(slot);
  if (holder.first) return;
  slot.has_assigned_nodes_ = false;
  for (Node& fallback : ChildrenOf(slot)) document.NotifyEnteredFlatTree(fallback);
}

}  // namespace bulkhead::dom
