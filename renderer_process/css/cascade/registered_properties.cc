#include "renderer_process/css/cascade/registered_properties.h"

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/properties/property.h"
#include "renderer_process/css/sheets/style_sheet.h"
#include "renderer_process/css/syntax/parser.h"

namespace bulkhead::css {

void RegisteredProperties::Add(const AtRule& rule) {
  std::optional<std::string_view> syntax;
  std::optional<size_t> inherits;
  Registration registration;
  const TokenList tokens(rule.body);
  TokenStream stream = tokens.Stream();
  while (const std::optional<RawItem> item = ConsumeItem(stream, ListKind::kDeclarations)) {
    const auto* descriptor = std::get_if<RawDeclaration>(&*item);
    if (!descriptor) continue;
    TokenStream value = descriptor->value.Trimmed();
    const std::string name = ToAsciiLower(descriptor->name);
    if (name == "syntax" && value.Peek().type == TokenType::kString) syntax = value.Peek().value;
    if (name == "inherits") inherits = ConsumeOneOf(value, "false true");
    if (name == "initial-value") registration.initial_value = value.Source();
  }
  if (!IsCustomPropertyName(rule.prelude) || !syntax || !inherits || (syntax != "*" && !registration.initial_value))
    return;
  registration.inherits = inherits == 1;
  by_name_[Atom::FromUtf8(rule.prelude)] = std::move(registration);
}

const RegisteredProperties::Registration* RegisteredProperties::Find(const Atom& name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? nullptr : &found->second;
}

CustomProperties RegisteredProperties::InitialValues() const {
  std::vector<CustomProperties::Entry> entries;
  entries.reserve(by_name_.size());
  for (const auto& [name, registration] : by_name_) entries.push_back(InitialEntry(name));
  return CustomProperties().With(std::move(entries));
}

CustomProperties::Entry RegisteredProperties::InitialEntry(const Atom& name) const {
  const Registration* registration = Find(name);
  if (!registration || !registration->initial_value) return {name, false, ""};
  return {name, true, *registration->initial_value};
}

}  // namespace bulkhead::css
