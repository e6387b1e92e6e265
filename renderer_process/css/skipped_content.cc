#include "renderer_process/css/skipped_content.h"

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::css {
namespace {

bool HidesContent(const dom::Element& element) {
  const ComputedStyle* style = StyleOf(element);
  return style && style->content_visibility == ContentVisibility::kHidden && style->display != Display::kInline &&
         style->display != Display::kContents;
}

}  // namespace

bool SkipsContent(const dom::Element& element) {
  return (element.IsHtml("details"_name) && !element.Has("open"_name)) || HidesContent(element);
}

bool IsSkippedChild(const dom::Node& node) {
  const dom::Element* parent = dom::flat_tree::ParentElement(node);
  if (!parent || !SkipsContent(*parent)) return false;
  return HidesContent(*parent) || !dom::IsHtml(&node, "summary"_name) ||
         &node != dom::FirstHtmlChild(*parent, "summary"_name);
}

bool IsInSkippedContent(const dom::Node& node) {
  for (const dom::Node* at = &node; at; at = dom::flat_tree::Parent(*at)) {
    if (IsSkippedChild(*at)) return true;
  }
  return false;
}

}  // namespace bulkhead::css
