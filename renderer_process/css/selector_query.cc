#include "renderer_process/css/selector_query.h"

#include "renderer_process/css/selectors/selector_key.h"
#include "renderer_process/css/selectors/selector_matcher.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/css/text_cache.h"
#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::css {
namespace {

DomResult<SelectorListPtr> ParseQuery(const dom::Node& node, DomStringView text) {
  SelectorListPtr list = StyleEngine::From(node.NodeDocument()).Texts().Selectors(text);
  if (!list) return Fail(DomError::kSyntax, "'" + text.ToUtf8() + "' is not a valid selector.");
  return list;
}

// Calls `visit` with each match inside `root`, in tree order, until it returns false.
void ForEachMatch(dom::Node& root, const SelectorList& list, const auto& visit) {
  SelectorMatcher matcher(root);
  const dom::Document& document = root.NodeDocument();
  const SimpleSelector* rarest = list.size() == 1 ? RarestSubjectPart(list[0]) : nullptr;
  if (rarest && rarest->kind == SimpleSelector::Kind::kId && root.IsInDocumentTree() && !document.InQuirksMode() &&
      document.CountElementsWithId(rarest->name) <= 1) {
    dom::Element* only = document.GetElementById(rarest->name);
    if (only && only != &root && root.Contains(only) && matcher.MatchesAny(list, *only)) visit(*only);
    return;
  }
  for (dom::Element& element : dom::DescendantElementsOf(root)) {
    if (matcher.MatchesAny(list, element) && !visit(element)) return;
  }
}

}  // namespace

DomResult<dom::Element*> QuerySelector(dom::Node& root, DomStringView selectors) {
  return ParseQuery(root, selectors).transform([&](const SelectorListPtr& list) {
    dom::Element* first = nullptr;
    ForEachMatch(root, *list, [&](dom::Element& element) {
      first = &element;
      return false;
    });
    return first;
  });
}

DomResult<dom::NodeList*> QuerySelectorAll(dom::Node& root, DomStringView selectors) {
  return ParseQuery(root, selectors).transform([&](const SelectorListPtr& list) -> dom::NodeList* {
    auto* matches = Make<dom::StaticNodeList>();
    ForEachMatch(root, *list, [&](dom::Element& element) {
      matches->Append(element);
      return true;
    });
    return matches;
  });
}

DomResult<bool> Matches(dom::Element& element, DomStringView selectors) {
  return ParseQuery(element, selectors).transform([&](const SelectorListPtr& list) {
    return SelectorMatcher(element).MatchesAny(*list, element);
  });
}

DomResult<dom::Element*> Closest(dom::Element& element, DomStringView selectors) {
  return ParseQuery(element, selectors).transform([&](const SelectorListPtr& list) {
    SelectorMatcher matcher(element);
    dom::Element* at = &element;
    while (at && !matcher.MatchesAny(*list, *at)) at = at->ParentElement();
    return at;
  });
}

}  // namespace bulkhead::css
