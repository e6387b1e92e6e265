#include "renderer_process/html/elements/string_map.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/ascii.h"
#include "renderer_process/dom/custom_elements/reaction_scope.h"

namespace bulkhead::html {
namespace {

bool IsHyphenBeforeLetter(DomStringView text, size_t at) {
  return text[at] == '-' && at + 1 < text.size() && IsAsciiLower(text[at + 1]);
}

// Absent for a name such as "user-id", which no attribute maps to.
std::optional<Atom> DataAttributeFor(DomStringView name) {
  DomStringBuilder attribute;
  attribute.Append("data-");
  for (size_t at = 0; at < name.size(); ++at) {
    if (IsHyphenBeforeLetter(name, at)) return std::nullopt;
    if (IsAsciiUpper(name[at])) attribute.Append('-');
    attribute.Append(ToAsciiLower(name[at]));
  }
  return Atom(attribute.View());
}

}  // namespace

void StringMap::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(element_);
}

std::vector<Atom> StringMap::Names() const {
  std::vector<Atom> names;
  for (const dom::Attribute& attribute : element_->Attributes()) {
    const DomStringView text = attribute.name.View();
    if (!text.StartsWith("data-") || std::ranges::any_of(text, IsAsciiUpper)) continue;
    DomStringBuilder name;
    for (size_t at = 5; at < text.size(); ++at)
      name.Append(IsHyphenBeforeLetter(text, at) ? ToAsciiUpper(text[++at]) : text[at]);
    names.emplace_back(name.View());
  }
  return names;
}

Nullable<DomString> StringMap::Get(Atom name) const {
  const std::optional<Atom> attribute = DataAttributeFor(name.View());
  return attribute ? element_->GetAttributeNs({}, *attribute) : Nullable<DomString>();
}

DomResult<void> StringMap::Set(Atom name, DomString value) {
  const dom::ReactionScope reactions;
  const std::optional<Atom> attribute = DataAttributeFor(name.View());
  if (!attribute) return Fail(DomError::kSyntax, "'" + name.ToUtf8() + "' has a hyphen before a lower-case letter.");
  return element_->SetAttribute(*attribute, std::move(value));
}

void StringMap::Delete(Atom name) {
  const dom::ReactionScope reactions;
  if (const std::optional<Atom> attribute = DataAttributeFor(name.View())) element_->RemoveAttributeValue(*attribute);
}

}  // namespace bulkhead::html
