#include "renderer_process/dom/shadow_root.h"

#include "renderer_process/dom/custom_elements/registry.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/events/event.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {
namespace {

// https://dom.spec.whatwg.org/#valid-shadow-host-name
bool CanHostShadowTree(const Element& element) {
  if (!element.IsHtml()) return false;
  switch (element.LocalName().Known()) {
    case "article"_name:
    case "aside"_name:
    case "blockquote"_name:
    case "body"_name:
    case "div"_name:
    case "footer"_name:
    case "h1"_name:
    case "h2"_name:
    case "h3"_name:
    case "h4"_name:
    case "h5"_name:
    case "h6"_name:
    case "header"_name:
    case "main"_name:
    case "nav"_name:
    case "p"_name:
    case "section"_name:
    case "span"_name: return true;
    default: return IsValidCustomElementName(element.LocalName());
  }
}

}  // namespace

DomResult<ShadowRoot*> ShadowRoot::Attach(Element& host, const ShadowRootInit& init) {
  // 1-3.
  const CustomElementDefinition* definition = LookUpDefinition(host);
  if (!CanHostShadowTree(host) || (definition && definition->disables_shadow)) {
    return Fail(DomError::kNotSupported, "This element cannot have a shadow root.");
  }

  // 4.
  if (ShadowRoot* current = host.GetShadowRoot()) {
    if (!current->is_declarative || current->options_.mode != init.mode) {
      return Fail(DomError::kNotSupported, "This element already has a shadow root.");
    }
    while (Node* child = current->FirstChild()) child->Remove();
    current->is_declarative = false;
    return current;
  }

  // 5-12. With no slots yet, none of the children is shown.
  for (Node& child : ChildrenOf(host)) host.NodeDocument().NotifyLeavingFlatTree(child);
  auto* root = Make<ShadowRoot>(host, init);
  root->is_available_to_internals = DefinitionOf(host) != nullptr;
  host.EnsureRareData().shadow_root = root;
  host.is_shadow_host_ = true;
  host.NodeDocument().may_have_shadow_trees_ = true;
  return root;
}

ShadowRoot::ShadowRoot(Element& host, const ShadowRootInit& init)
    : DocumentFragment(host.NodeDocument(), &host), options_(init) {
  connected_ = host.IsConnected();
  is_shadow_root_ = in_shadow_tree_ = true;
}

void ShadowRoot::Trace(Visitor* visitor) const {
  DocumentFragment::Trace(visitor);
  visitor->Trace(style_scope);
}

// An event that is not composed stays in the tree where it started. It may still pass through that tree's slots.
EventTarget* ShadowRoot::ParentForEvent(const Event& event) const {
  const bool started_here = ContainingShadowRoot(static_cast<const Node&>(*event.Target())) == this;
  return event.Composed() || !started_here ? Host() : nullptr;
}

ShadowRoot* ContainingShadowRoot(const Node& node) {
  return node.IsInShadowTree() ? static_cast<ShadowRoot*>(&const_cast<Node&>(node).Root()) : nullptr;
}

Node* NextShadowIncluding(const Node& node, const Node* root) {
  if (ShadowRoot* shadow = node.GetShadowRoot()) return shadow;
  if (Node* child = node.FirstChild()) return child;
  for (const Node* at = &node; at && at != root; at = ParentOrHost(*at)) {
    Node* next = at->IsShadowRoot() ? ParentOrHost(*at)->FirstChild() : at->NextSibling();
    if (next) return next;
  }
  return nullptr;
}

bool IsShadowIncludingInclusiveAncestor(const Node& ancestor, const Node* node) {
  while (node && node != &ancestor) node = ParentOrHost(*node);
  return node != nullptr;
}

Node& ShadowIncludingRoot(Node& node) {
  if (node.IsConnected()) return node.NodeDocument();
  Node* root = &node;
  while (Node* above = ParentOrHost(*root)) root = above;
  return *root;
}

Node& Retarget(Node& node, const Node* observer) {
  for (Node* at = &node;;) {
    const ShadowRoot* root = ContainingShadowRoot(*at);
    if (!root || IsShadowIncludingInclusiveAncestor(*root, observer)) return *at;
    at = root->Host();
  }
}

// https://html.spec.whatwg.org/#dom-documentorshadowroot-activeelement
Element* FocusedElementIn(const Node& root) {
  Element* focused = root.NodeDocument().FocusedElement();
  Node* seen = focused ? &Retarget(*focused, &root) : nullptr;
  return seen && &seen->Root() == &root ? As<Element>(seen) : nullptr;
}

Element* ElementByIdInTreeOf(const Node& node, const Atom& id) {
  if (ShadowRoot* root = ContainingShadowRoot(node)) return root->GetElementById(id);
  if (node.IsConnected()) return node.NodeDocument().GetElementById(id);
  for (Node& other : InclusiveDescendantsOf(const_cast<Node&>(node).Root())) {
    if (auto* element = As<Element>(&other); element && element->Id() == id && !id.empty()) return element;
  }
  return nullptr;
}

}  // namespace bulkhead::dom
