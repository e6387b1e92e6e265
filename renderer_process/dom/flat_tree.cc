#include "renderer_process/dom/flat_tree.h"

#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/shadow_root.h"

namespace bulkhead::dom::flat_tree {

Node* internal::StepThroughShadows(const Node& node, Step step) {
  if (step == Step::kFirstChild || step == Step::kLastChild) {
    const bool first = step == Step::kFirstChild;
    if (node.HasAssignedNodes()) return (first ? LinksOf(node)->first : LinksOf(node)->last).Get();
    const Node& holder = node.IsShadowRoot() ? node : *node.GetShadowRoot();
    return first ? holder.FirstChild() : holder.LastChild();
  }

  const Node& parent = *node.Parent();
  if (parent.IsShadowRoot()) {
    if (step == Step::kParent) return ParentOrHost(parent);
    return step == Step::kNextSibling ? node.NextSibling() : node.PreviousSibling();
  }
  // What is left is a host's child, or the fallback content of a slot that has something better to show.
  const SlotLinks* links = LinksOf(node);
  if (!links) return nullptr;
  if (step == Step::kParent) return links->slot.Get();
  return (step == Step::kNextSibling ? links->next : links->previous).Get();
}

}  // namespace bulkhead::dom::flat_tree
