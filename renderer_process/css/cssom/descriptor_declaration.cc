#include "renderer_process/css/cssom/descriptor_declaration.h"

#include <algorithm>

#include "renderer_process/css/cssom/rule_text.h"
#include "renderer_process/css/properties/property.h"

namespace bulkhead::css {

void DescriptorDeclaration::Trace(Visitor* visitor) const {
  StyleDeclaration::Trace(visitor);
  visitor->Trace(rule_);
}

DomString DescriptorDeclaration::CssText() {
  return DomString::FromUtf8(SerializeDescriptors(ParseDescriptors(rule_->DeclarationText())));
}

DomResult<void> DescriptorDeclaration::SetCssText(DomStringView text) {
  rule_->SetDeclarationText(SerializeDescriptors(ParseDescriptors(text.ToUtf8())));
  return {};
}

uint32_t DescriptorDeclaration::Length() { return ParseDescriptors(rule_->DeclarationText()).size(); }

DomString DescriptorDeclaration::Item(uint32_t index) {
  const Descriptors all = ParseDescriptors(rule_->DeclarationText());
  return index < all.size() ? DomString::FromUtf8(all[index].name) : DomString();
}

DomString DescriptorDeclaration::GetPropertyValue(DomStringView name) {
  const Descriptors all = ParseDescriptors(rule_->DeclarationText());
  const auto found = std::ranges::find(all, ToAsciiLower(name).ToUtf8(), &DescriptorText::name);
  return found == all.end() ? DomString() : DomString::FromUtf8(found->value);
}

DomResult<void> DescriptorDeclaration::SetProperty(DomStringView name, DomStringView value, std::optional<DomString>) {
  const std::string lower = ToAsciiLower(name).ToUtf8();
  const Descriptors added = ParseDescriptors(lower + ':' + value.ToUtf8());
  if (added.size() != 1 || added[0].name != lower) return {};
  Descriptors all = ParseDescriptors(rule_->DeclarationText());
  std::erase_if(all, [&](const DescriptorText& old) { return old.name == lower; });
  if (!added[0].value.empty()) all.push_back(added[0]);
  rule_->SetDeclarationText(SerializeDescriptors(all));
  return {};
}

DomResult<DomString> DescriptorDeclaration::RemoveProperty(DomStringView name) {
  DomString old = GetPropertyValue(name);
  return SetProperty(name, {}, std::nullopt).transform([&] { return std::move(old); });
}

DomString DescriptorDeclaration::Get(PropertyId id) {
  return GetPropertyValue(DomStringView::Latin1(PropertyOf(id).name));
}

DomResult<void> DescriptorDeclaration::Set(PropertyId id, DomStringView value) {
  return SetProperty(DomStringView::Latin1(PropertyOf(id).name), value, std::nullopt);
}

}  // namespace bulkhead::css
