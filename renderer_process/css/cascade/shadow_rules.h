#pragma once

#include <map>
#include <memory>

#include "renderer_process/css/cascade/rule_set.h"
#include "renderer_process/css/sheets/user_agent_sheets.h"
#include "renderer_process/dom/shadow_root.h"

namespace bulkhead::css {

// The rule sets of a document's shadow trees. A thousand components with the same sheets have one between them.
class ShadowRules {
 public:
  ShadowRules(std::vector<StyleSheet*> user_agent_sheets, std::shared_ptr<SharedRuleData> shared)
      : user_agent_sheets_(std::move(user_agent_sheets)), shared_(std::move(shared)) {}

  // The author's rules alone. Null if there are none.
  const RuleSet* Of(const dom::ShadowRoot& root);
  const RuleSet& OfUserAgent();

 private:
  std::vector<StyleSheet*> user_agent_sheets_;
  std::shared_ptr<SharedRuleData> shared_;
  std::optional<RuleSet> user_agent_rules_;
  std::map<std::vector<const StyleSheet*>, std::weak_ptr<const RuleSet>> by_sheets_;
  size_t sweep_at_ = 0;
};

// The names under which `host` passes on the parts of its shadow tree that have `names`.
// https://drafts.csswg.org/css-shadow-parts-1/#exportparts-attr
std::vector<Atom> ExportedPartNames(const dom::Element& host, const std::vector<Atom>& names);

}  // namespace bulkhead::css
