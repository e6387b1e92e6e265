// TreeMutation's part in moveBefore().
#include "renderer_process/dom/custom_elements/reactions.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/dom/tree_mutation.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {
namespace {

// :focus-within, :hover and :active hold for the ancestors of one element.
void RestyleAncestorsIfInUse(Node& node) {
  Document& document = node.NodeDocument();
  for (const Element* used : {document.FocusedElement(), document.Pointer().Hovered(), document.Pointer().Pressed()}) {
    if (!IsShadowIncludingInclusiveAncestor(node, used)) continue;
    for (Element* above = flat_tree::ParentElement(node); above; above = flat_tree::ParentElement(*above))
      document.NotifyStateChanged(*above);
  }
}

}  // namespace

DomResult<void> TreeMutation::Move(Node& node, Node& parent, Node* before) {
  if (&ShadowIncludingRoot(node) != &ShadowIncludingRoot(parent))
    return Fail(DomError::kHierarchyRequest, "A node can be moved only within its own tree.");
  if (DomResult<void> allowed = CheckInsertion(node, parent, before); !allowed) return allowed;
  if (!node.IsElement() && !node.IsCharacterData())
    return Fail(DomError::kHierarchyRequest, "Only an element or a piece of text can be moved.");
  if (before == &node) before = node.NextSibling();

  Document& document = node.NodeDocument();
  const auto update_ids = [&](auto update) {
    if (!node.IsInDocumentTree()) return;
    for (Node& inside : InclusiveDescendantsOf(node)) {
      if (Element* element = As<Element>(&inside); element && !element->Id().empty())
        (document.ids_.*update)(element->Id(), *element);
    }
  };
  RestyleAncestorsIfInUse(node);
  if (node.connected_) {
    for (DocumentObserver* observer : document.observers_) observer->NodeWillMove(node);
  }
  update_ids(&ElementMap::Remove);
  Node* old_previous = node.PreviousSibling();
  Node* old_next = node.NextSibling();
  TreeMutation leaving(*node.Parent());
  leaving.Unlink(node);

  Node* previous = before ? before->PreviousSibling() : parent.LastChild();
  TreeMutation arriving(parent);
  arriving.Link(node, before);
  update_ids(&ElementMap::Add);
  if (node.connected_) FinishMove(node);
  if (document.may_have_custom_controls_) TellCustomControls(node);
  RestyleAncestorsIfInUse(node);
  leaving.Finish(old_previous, old_next);
  arriving.Finish(previous, before);
  return {};
}

void TreeMutation::FinishMove(Node& root) {
  for (DocumentObserver* observer : root.document_->observers_) observer->NodeInserted(root);
  for (Node* node = &root; node; node = NextShadowIncluding(*node, &root)) {
    Element* element = As<Element>(node);
    if (element && element->wants_tree_steps_) element->Moved();
    if (element && element->IsCustom()) EnqueueMoved(*element);
  }
}

}  // namespace bulkhead::dom
