// https://drafts.csswg.org/css-cascade-6/#scoped-styles

#include <algorithm>
#include <tuple>

#include "renderer_process/css/selectors/selector_matcher.h"
#include "renderer_process/css/style_scope.h"

namespace bulkhead::css {

bool SelectorMatcher::MatchesUnder(const dom::Node* root, std::span<const ComplexSelector> list,
                                   dom::Element& element) {
  // What searches have found holds for one meaning of :scope only.
  auto outer =
      std::tuple(std::exchange(scope_, root), std::exchange(has_results_, {}), std::exchange(sibling_searches_, {}));
  const bool matches = std::ranges::any_of(list, [&](const ComplexSelector& one) { return Matches(one, element); });
  std::tie(scope_, has_results_, sibling_searches_) = std::move(outer);
  return matches;
}

// `chain` is an element and its ancestors. Gives the places there of the roots whose scope it is in, nearest first.
std::vector<uint32_t> SelectorMatcher::FindScopeRoots(const RuleScope& scope, std::span<dom::Element* const> chain) {
  const std::vector<uint32_t> outer = scope.outer ? FindScopeRoots(*scope.outer, chain) : std::vector<uint32_t>();
  const auto is_root = [&](uint32_t place) {
    if (scope.roots && !scope.outer) return MatchesAny(*scope.roots, *chain[place]);
    if (scope.roots) {
      return std::ranges::any_of(outer, [&](uint32_t above) {
        return above >= place && MatchesUnder(chain[above], *scope.roots, *chain[place]);
      });
    }
    dom::Node& tree = chain.back()->Root();
    const auto [known, is_new] = implicit_roots_.try_emplace({scope.sheet, &tree});
    if (is_new) known->second = StyleScope::Of(tree).ParentsOfOwners(*scope.sheet);
    return known->second.contains(chain[place]) && (!scope.outer || (!outer.empty() && outer.back() >= place));
  };

  std::vector<uint32_t> roots;
  for (uint32_t place = 0; place < chain.size(); ++place) {
    const auto is_limit = [&](dom::Element* element) { return MatchesUnder(chain[place], *scope.limits, *element); };
    if (is_root(place) && !(scope.limits && std::ranges::any_of(chain.first(place + 1), is_limit)))
      roots.push_back(place);
  }
  return roots;
}

std::optional<uint32_t> SelectorMatcher::MatchInScope(const ComplexSelector& selector, const RuleScope& scope,
                                                      dom::Element& element) {
  std::vector<dom::Element*> chain;
  for (dom::Element* at = &element; at; at = at->ParentElement()) chain.push_back(at);
  for (const uint32_t place : FindScopeRoots(scope, chain)) {
    if (MatchesUnder(chain[place], {&selector, 1}, element)) return place;
  }
  return std::nullopt;
}

}  // namespace bulkhead::css
