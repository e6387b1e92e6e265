#pragma once

#include <string>
#include <utility>
#include <vector>

#include "renderer_process/css/cssom/css_rule.h"
#include "renderer_process/css/cssom/style_declaration.h"

namespace bulkhead::css {

// The `style` of @font-face or @page. Descriptors are no properties, so they are kept as they were written, and whoever
// uses the rule passes over one that is not valid.
class DescriptorDeclaration final : public StyleDeclaration {
 public:
  explicit DescriptorDeclaration(CssRule& rule) : rule_(&rule) {}

  void Trace(Visitor* visitor) const override;

  ScriptObject* ParentRule() const override { return rule_.Get(); }
  DomString CssText() override;
  DomResult<void> SetCssText(DomStringView text) override;
  uint32_t Length() override;
  DomString Item(uint32_t index) override;
  DomString GetPropertyValue(DomStringView name) override;
  DomString GetPropertyPriority(DomStringView) override { return {}; }
  DomResult<void> SetProperty(DomStringView name, DomStringView value, std::optional<DomString>) override;
  DomResult<DomString> RemoveProperty(DomStringView name) override;
  DomString Get(PropertyId id) override;
  DomResult<void> Set(PropertyId id, DomStringView value) override;

 private:
  Member<CssRule> rule_;
};

}  // namespace bulkhead::css
