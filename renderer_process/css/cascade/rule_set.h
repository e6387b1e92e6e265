#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "renderer_process/css/cascade/matched_rules.h"
#include "renderer_process/css/cascade/rule_features.h"
#include "renderer_process/css/selectors/ancestor_filter.h"
#include "renderer_process/css/selectors/selector_matcher.h"
#include "renderer_process/css/sheets/style_sheet.h"

namespace bulkhead::css {

// The style rules that apply to a document as its media stand, filed under the id, class, type or attribute that
// their subject must have. So an element is tested against few of them. It points into the sheets.
class RuleSet {
 public:
  struct Entry {
    const ComplexSelector* selector;
    const DeclarationBlock* block;
    uint32_t order;  // In the sheets.
    CascadeLevel level;
    AncestorFilter::Needs ancestor_needs;
  };

  RuleSet(std::span<StyleSheet* const> user_agent_sheets, std::span<StyleSheet* const> author_sheets, SizeF viewport,
          bool quirks);

  // Adds a sheet that comes after all the others, and gives the keys of the elements that it may match. A sheet with
  // layers may reorder the other rules, so it is refused, and the set must be made anew.
  std::optional<KeyMask> Append(StyleSheet& sheet, SizeF viewport);

  // Sets `out` to the rules that match the element or its pseudo-elements, from the weakest to the strongest.
  // `ancestors` may be null.
  void Match(dom::Element& element, SelectorMatcher& matcher, const AncestorFilter* ancestors,
             std::vector<const Entry*>& out) const;

  const SelectorKeys& Keys() const { return keys_; }
  const RuleFeatures& Features() const { return features_; }

 private:
  struct Layer;

  void Gather(std::vector<Rule>& rules, Layer& layer, SizeF viewport);
  void FileLayer(const Layer& layer, CascadeLevel& level);
  KeyMask FileRule(const StyleRule& rule, CascadeLevel level);

  SelectorKeys keys_;
  RuleFeatures features_;
  std::unordered_map<uint32_t, std::vector<Entry>> by_key_;
  std::vector<Entry> without_key_;
  uint32_t next_order_ = 0;
  CascadeLevel outermost_level_ = 0;  // That of the author's rules which are in no layer.
};

}  // namespace bulkhead::css
