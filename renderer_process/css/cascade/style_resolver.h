#pragma once

#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "renderer_process/css/cascade/registered_properties.h"
#include "renderer_process/css/cascade/rule_set.h"
#include "renderer_process/css/cascade/shadow_rules.h"
#include "renderer_process/css/element_style.h"
#include "renderer_process/css/text_cache.h"
#include "renderer_process/css/values/value_context.h"

namespace bulkhead::css {

// Finds an element's rules, and makes its styles from them and its parent's style. Both answers are remembered, so ten
// thousand rows that look alike run the cascade once and share the result. It lasts as long as its rule set.
class StyleResolver {
 public:
  // `services` gives the viewport, the client and the image loader.
  StyleResolver(std::vector<StyleSheet*> user_agent_sheets, SheetList author_sheets, bool quirks, TextCache& texts,
                const ValueContext& services);

  // Those of the document tree.
  RuleSet& Rules() { return rules_; }
  AncestorFilter& Ancestors() { return ancestors_; }

  // `filter` is Ancestors() if that is up to date, and otherwise null.
  MatchPtr Match(dom::Element& element, SelectorMatcher& matcher, const AncestorFilter* filter);

  // `parent` is null for the root element.
  StyleSetPtr Resolve(const MatchPtr& matched, const ComputedStyle* parent);
  // One style, which is not remembered, and whose images are not fetched.
  StylePtr ResolveUnrendered(const MatchedRules& matched, PseudoElement pseudo, const ComputedStyle* parent) const;

  // Returns whether `rem` and its kin have changed, and with them perhaps any style.
  bool SetRootStyle(const ComputedStyle& root);

 private:
  struct MatchHash {
    size_t operator()(const MatchPtr& matched) const;
  };
  struct MatchEqual {
    bool operator()(const MatchPtr& a, const MatchPtr& b) const { return *a == *b; }
  };
  struct StyleKey {
    bool operator==(const StyleKey&) const = default;
    MatchPtr matched;
    StylePtr parent;
  };
  struct StyleKeyHash {
    size_t operator()(const StyleKey& key) const;
  };

  void Collect(const RuleSet* rules, dom::Element& element, SelectorSubject subject, CascadeLevel tree,
               SelectorMatcher& matcher, const AncestorFilter* filter);
  void CollectAcrossTrees(dom::Element& element, SelectorMatcher& matcher);
  StyleSetPtr MakeStyles(const MatchedRules& matched, const ComputedStyle* parent);

  void SweepIfGrown();

  RuleSet rules_;
  ShadowRules shadow_rules_;
  RegisteredProperties registered_;
  TextCache& texts_;
  ValueContext context_;
  StylePtr root_style_;
  AncestorFilter ancestors_;
  std::unordered_set<MatchPtr, MatchHash, MatchEqual> matches_;
  std::unordered_map<StyleKey, StyleSetPtr, StyleKeyHash> styles_;

  size_t sweep_at_ = 0;

  // Kept between calls for their memory alone.
  std::vector<const RuleSet::Entry*> entries_;
  std::vector<dom::PresentationalHint> hints_;
  RefPtr<MatchedRules> candidate_ = MakeRef<MatchedRules>();
};

}  // namespace bulkhead::css
