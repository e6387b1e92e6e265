#pragma once

#include <vector>

#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

enum class ShadowRootMode : uint8_t { kOpen, kClosed };
enum class SlotAssignmentMode : uint8_t { kNamed, kManual };

struct ShadowRootInit {
  ShadowRootMode mode = ShadowRootMode::kOpen;
  SlotAssignmentMode slot_assignment = SlotAssignmentMode::kNamed;
  bool clonable = false;
  bool delegates_focus = false;
  bool serializable = false;
};

// The root of a tree that is shown in place of its host's children. https://dom.spec.whatwg.org/#interface-shadowroot
class ShadowRoot final : public DocumentFragment {
 public:
  // https://dom.spec.whatwg.org/#concept-attach-a-shadow-root
  static DomResult<ShadowRoot*> Attach(Element& host, const ShadowRootInit& init);

  ShadowRoot(Element& host, const ShadowRootInit& init);

  static bool IsInstance(const Node& node) { return node.IsShadowRoot(); }
  std::string_view InterfaceName() const override { return "ShadowRoot"; }
  void Trace(Visitor* visitor) const override;

  const ShadowRootInit& Options() const { return options_; }
  bool IsClosed() const { return options_.mode == ShadowRootMode::kClosed; }

  // The parser made it, so the first attachShadow() takes it over.
  bool is_declarative = false;
  // It was not attached before its custom element's constructor ran, by script that knows nothing of the class.
  bool is_available_to_internals = false;
  // SlotAssignment's note that the slots may no longer hold the right nodes.
  bool slots_are_stale = false;
  // What css keeps for this tree's style sheets.
  Member<GcObject> style_scope;

 private:
  EventTarget* ParentForEvent(const Event& event) const override;

  ShadowRootInit options_;
};

// Null unless `node` is in a shadow tree.
ShadowRoot* ContainingShadowRoot(const Node& node);

inline Node* ParentOrHost(const Node& node) {
  return node.IsShadowRoot() ? static_cast<const ShadowRoot&>(node).Host() : node.Parent();
}

// https://dom.spec.whatwg.org/#concept-shadow-including-tree-order
Node* NextShadowIncluding(const Node& node, const Node* root);
bool IsShadowIncludingInclusiveAncestor(const Node& ancestor, const Node* node);
Node& ShadowIncludingRoot(Node& node);

// `node`, or the nearest of its hosts that is no secret to `observer`, which is null for a window.
// https://dom.spec.whatwg.org/#retarget
Node& Retarget(Node& node, const Node* observer);

// `activeElement`, for a document or a shadow root. Null if the focus is elsewhere.
Element* FocusedElementIn(const Node& root);

// What an attribute such as `for` refers to. Ids do not reach from one tree into another.
Element* ElementByIdInTreeOf(const Node& node, const Atom& id);

inline bool DelegatesFocus(const Node& host) {
  return host.GetShadowRoot() && host.GetShadowRoot()->Options().delegates_focus;
}

}  // namespace bulkhead::dom
