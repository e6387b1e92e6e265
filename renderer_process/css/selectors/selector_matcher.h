#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "renderer_process/css/selectors/selector.h"

namespace bulkhead::css {

// Tests elements against selectors. It remembers what long searches found, so that styling or querying a whole tree
// takes linear time. The tree must not change while it lives.
class SelectorMatcher {
 public:
  // What selectors that reach out of a shadow tree refer to.
  struct Tree {
    dom::Element* host = nullptr;  // Of the tree that the selector is from.
    dom::Element* slot = nullptr;
    dom::Element* part_host = nullptr;
    std::span<const Atom> part_names = {};
  };

  // For a query. `scope` is what :scope means.
  explicit SelectorMatcher(const dom::Node& scope);
  // For the cascade, which also leaves style flags on the nodes that an answer depended on.
  static SelectorMatcher ForStyle(const dom::Document& document);

  // Whether `element` is the subject, or the element that the selector's pseudo-element belongs to.
  bool Matches(const ComplexSelector& selector, dom::Element& element) {
    return MatchFrom(selector.parts.data(), element) == Outcome::kMatches;
  }
  // Whether `element` itself is the subject of any of them.
  bool MatchesAny(const SelectorList& list, dom::Element& element);

  // For a selector inside @scope: how many generations lie between the element and the nearest root under which it
  // matches. Absent if there is none.
  std::optional<uint32_t> MatchInScope(const ComplexSelector& selector, const RuleScope& scope, dom::Element& element);

  void SetTree(const Tree& tree) { tree_ = tree; }
  // For a selector whose subject is not in its own tree.
  bool MatchesAcrossTrees(const ComplexSelector& selector, dom::Element& element) {
    return selector.subject == SelectorSubject::kHost ? MatchesHost(selector.parts.data()) : Matches(selector, element);
  }

 private:
  // How much of the tree a failure rules out. Without this, `a b c d` would try every choice of four ancestors.
  enum class Outcome : uint8_t { kMatches, kFailsHere, kFailsForEarlierSiblings, kFailsForAncestors };

  Outcome MatchFrom(const SimpleSelector* part, dom::Element& element);
  Outcome MatchAcross(Combinator combinator, const SimpleSelector* rest, dom::Element& element);
  Outcome MatchEarlierSibling(const SimpleSelector* rest, dom::Element& element);
  bool MatchesPart(const SimpleSelector& part, dom::Element& element);
  bool MatchesRarePart(const SimpleSelector& part, dom::Element& element);
  bool MatchesHost(const SimpleSelector* part);
  bool MatchesHostArguments(const SimpleSelector& part);
  bool MatchesHas(const ComplexSelector& relative, dom::Element& anchor);
  bool SearchFromAnchor(const ComplexSelector& relative, dom::Element& anchor);
  bool MatchesNth(const SimpleSelector& part, dom::Element& element);
  int PositionOf(const SimpleSelector& part, dom::Element& element);
  bool HasName(const Atom& actual, const SimpleSelector& part) const;
  void Depend(dom::Node* node, uint16_t flag) const;

  // scope_matching.cc
  std::vector<uint32_t> FindScopeRoots(const RuleScope& scope, std::span<dom::Element* const> chain);
  bool MatchesUnder(const dom::Node* root, std::span<const ComplexSelector> list, dom::Element& element);

  const dom::Node* scope_;
  Tree tree_;
  bool quirks_;
  bool is_html_document_;
  bool records_dependencies_ = false;
  const dom::Element* has_anchor_ = nullptr;
  int long_counts_ = 0;
  // For each way to count: the `of` list, and whether from the end and by type.
  std::map<std::pair<const SelectorList*, int>, std::unordered_map<const dom::Element*, int>> positions_;
  std::map<std::pair<const ComplexSelector*, const dom::Element*>, bool> has_results_;
  // For each ~ and each parent, where the last search started and how it ended.
  std::map<std::pair<const SimpleSelector*, const dom::Node*>, std::pair<const dom::Element*, Outcome>>
      sibling_searches_;
  // For each sheet and tree, the parents of the elements that own it.
  std::map<std::pair<const StyleSheet*, const dom::Node*>, std::set<const dom::Node*>> implicit_roots_;
};

}  // namespace bulkhead::css
