#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/geometry.h"
#include "renderer_process/css/cascade/matched_rules.h"
#include "renderer_process/css/cascade/rule_features.h"
#include "renderer_process/css/selectors/ancestor_filter.h"
#include "renderer_process/css/selectors/attribute_filter.h"
#include "renderer_process/css/selectors/selector_matcher.h"
#include "renderer_process/css/sheets/style_sheet.h"
#include "renderer_process/css/values/viewport.h"

namespace bulkhead::css {

// What the rule sets of all of one document's trees have in common.
struct SharedRuleData {
  Viewport viewport;
  SelectorKeys keys;
  RuleFeatures features = {};
  std::vector<AtRulePtr> at_rules = {};
};

// The style rules that apply in one tree as its media stand, filed under the id, class, type or attribute that their
// subject must have. So an element is tested against few of them.
class RuleSet {
 public:
  struct Entry {
    const ComplexSelector* selector;
    const StyleRule* rule;
    uint32_t order;  // In the sheets.
    CascadeLevel level;
    AncestorFilter::Needs ancestor_needs;
    AttributeFilter::Needs attribute_needs;
    mutable uint32_t scope_distance = UINT32_MAX;  // Inside @scope, as of the last match. The nearer root wins.
  };

  RuleSet(std::span<StyleSheet* const> user_agent_sheets, SheetList author_sheets,
          std::shared_ptr<SharedRuleData> shared);

  // Adds a sheet that comes after all the others, and gives the keys of the elements that it may match. A sheet with
  // layers or @property may change what the other rules do, so it is refused, and the set must be made anew.
  std::optional<KeyMask> Append(std::shared_ptr<StyleSheet> sheet);

  // Sets `out` to the rules with such a subject that match the element or its pseudo-elements, from the weakest to the
  // strongest. `ancestors` may be null.
  void Match(dom::Element& element, SelectorSubject subject, SelectorMatcher& matcher, const AncestorFilter* ancestors,
             std::vector<const Entry*>& out) const;

  const SheetList& AuthorSheets() const { return author_sheets_; }
  const std::shared_ptr<SharedRuleData>& Shared() const { return shared_; }
  const SelectorKeys& Keys() const { return shared_->keys; }
  const RuleFeatures& Features() const { return shared_->features; }

 private:
  struct Layer;

  void Gather(const std::vector<Rule>& rules, Layer& layer);
  void FileLayer(const Layer& layer, CascadeLevel& level);
  KeyMask FileRule(const StyleRule& rule, CascadeLevel level);

  SheetList author_sheets_;  // The entries point into them.
  std::shared_ptr<SharedRuleData> shared_;
  std::unordered_map<uint32_t, std::vector<Entry>> by_key_;
  std::vector<Entry> without_key_;
  std::vector<Entry> across_trees_;  // :host, ::slotted() and ::part()
  uint32_t next_order_ = 0;
  CascadeLevel outermost_level_ = 0;  // That of the author's rules which are in no layer.
};

}  // namespace bulkhead::css
