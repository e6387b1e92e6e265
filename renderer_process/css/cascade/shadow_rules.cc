#include "renderer_process/css/cascade/shadow_rules.h"

#include <algorithm>
#include <ranges>

#include "base/ascii.h"
#include "renderer_process/css/style_scope.h"

namespace bulkhead::css {

const RuleSet* ShadowRules::Of(const dom::ShadowRoot& root) {
  auto* scope = static_cast<StyleScope*>(root.style_scope.Get());
  if (!scope) return nullptr;
  if (scope->rules && scope->rules->Shared() == shared_) return scope->rules.get();

  if (by_sheets_.size() >= sweep_at_) {
    std::erase_if(by_sheets_, [](const auto& entry) { return entry.second.expired(); });
    sweep_at_ = 2 * by_sheets_.size() + 64;
  }
  SheetList sheets = scope->ActiveSheets(shared_->viewport);
  std::vector<const StyleSheet*> key;
  for (const std::shared_ptr<StyleSheet>& sheet : sheets) key.push_back(sheet.get());
  std::weak_ptr<const RuleSet>& known = by_sheets_[std::move(key)];
  scope->rules = known.lock();
  if (!scope->rules) {
    known = scope->rules = std::make_shared<RuleSet>(std::span<StyleSheet* const>(), std::move(sheets), shared_);
  }
  return scope->rules.get();
}

const RuleSet& ShadowRules::OfUserAgent() {
  return user_agent_rules_ ? *user_agent_rules_ : user_agent_rules_.emplace(user_agent_sheets_, SheetList(), shared_);
}

std::vector<Atom> ExportedPartNames(const dom::Element& host, const std::vector<Atom>& names) {
  std::vector<Atom> exported;
  const std::string list = host.AttributeValue("exportparts"_name).ToUtf8();
  for (const auto item : std::views::split(list, ',')) {
    const std::string_view mapping(item);
    const size_t colon = mapping.find(':');
    if (!std::ranges::contains(names, Atom::FromUtf8(TrimAsciiWhitespace(mapping.substr(0, colon))))) continue;
    exported.push_back(
        Atom::FromUtf8(TrimAsciiWhitespace(colon == std::string_view::npos ? mapping : mapping.substr(colon + 1))));
  }
  return exported;
}

}  // namespace bulkhead::css
