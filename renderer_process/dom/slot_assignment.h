#pragma once

#include <vector>

#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

class ShadowRoot;

// How a child of a shadow host hangs in its slot, and how a slot holds such children. The flat tree follows these.
struct SlotLinks final : GcObject {
  void Trace(Visitor* visitor) const override;

  Member<Element> slot;
  Member<Node> previous;
  Member<Node> next;
  Member<Element> manual_slot;

  // Only for a slot.
  Member<Node> first;
  Member<Node> last;
  std::vector<Member<Node>> manual_nodes;
  bool is_signaled = false;
};

inline bool IsSlot(const Node& node) { return IsHtml(&node, "slot"_name); }

// Which of a host's children each <slot> shows. https://dom.spec.whatwg.org/#finding-slots-and-slotables
// The standard assigns anew at each change, which makes filling a host quadratic. Here a change only cuts the links
// that it breaks, and the rest is done when someone asks, or else in the microtask that fires `slotchange`.
class SlotAssignment {
 public:
  // Brings all of a document's shadow trees up to date.
  static void Update(Document& document);

  // These update first.
  static Element* SlotOf(const Node& node);
  static std::vector<Node*> AssignedNodes(Element& slot, bool flatten);

  // https://html.spec.whatwg.org/#dom-slot-assign
  static void AssignManually(Element& slot, const std::vector<Node*>& nodes);

  // What the DOM's algorithms report, where a host or a shadow tree is involved.
  static void DidInsert(Node& child);
  static void WillRemove(Node& child);
  static void DidChangeAttribute(Element& element, const Atom& name, const DomString* old_value);

  // https://dom.spec.whatwg.org/#signal-a-slot-change
  static void Signal(Element& slot);

 private:
  static void Invalidate(ShadowRoot* root);
  static void Recompute(ShadowRoot& root);
  static void Link(Node& node, Element& slot);
  static void Unlink(Node& node);
};

}  // namespace bulkhead::dom
