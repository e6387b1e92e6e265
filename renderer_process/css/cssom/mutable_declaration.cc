#include "renderer_process/css/cssom/mutable_declaration.h"

#include <algorithm>

#include "renderer_process/css/cssom/specified_value.h"
#include "renderer_process/css/properties/property.h"

namespace bulkhead::css {
namespace {

// Picks the declarations that a name stands for.
struct DeclarationsNamed {
  explicit DeclarationsNamed(std::string_view name) : property(FindProperty(name)) {
    if (IsCustomPropertyName(name)) custom_name = Atom::FromUtf8(name);
  }
  bool operator()(const Declaration& declaration) const {
    if (property) return std::ranges::contains(property->longhands, declaration.property);
    return declaration.property == kCustomProperty && declaration.custom_name == custom_name;
  }

  const Property* property;
  Atom custom_name;
};

}  // namespace

DomString MutableDeclaration::CssText() { return DomString::FromUtf8(SerializeDeclarations(Declarations())); }

DomResult<void> MutableDeclaration::SetCssText(DomStringView text) {
  return Store(DeclarationBlock::FromAttribute(text.ToUtf8(), Context()));
}

DomString MutableDeclaration::Item(uint32_t index) {
  return index < Length() ? DomString::FromUtf8(NameOfDeclaration(Declarations()[index])) : DomString();
}

DomString MutableDeclaration::GetPropertyValue(DomStringView name) {
  if (const Property* property = FindProperty(name.ToUtf8())) return Get(property->id);
  const Declaration* custom = FindDeclaration(Declarations(), kCustomProperty, Atom(name));
  return custom ? DomString::FromUtf8(SerializeValue(*custom)) : DomString();
}

DomString MutableDeclaration::GetPropertyPriority(DomStringView name) {
  const DeclarationsNamed named(name.ToUtf8());
  const auto important = std::ranges::count_if(
      Declarations(), [&](const Declaration& declaration) { return declaration.important && named(declaration); });
  return important == (named.property ? std::ssize(named.property->longhands) : 1) ? "important" : DomString();
}

DomResult<void> MutableDeclaration::SetProperty(DomStringView name, DomStringView value,
                                                std::optional<DomString> priority) {
  const bool important = priority && !priority->empty();
  if (important && !value.empty() && !EqualsIgnoringAsciiCase(*priority, DomStringView("important"))) return {};
  return Assign(name.ToUtf8(), value, important);
}

DomResult<DomString> MutableDeclaration::RemoveProperty(DomStringView name) {
  DomString value = GetPropertyValue(name);
  return Assign(name.ToUtf8(), {}, false).transform([&] { return std::move(value); });
}

DomString MutableDeclaration::Get(PropertyId id) {
  if (PropertyOf(id).shorthand) return DomString::FromUtf8(SerializeShorthand(Declarations(), PropertyOf(id)));
  const Declaration* declaration = FindDeclaration(Declarations(), id);
  return declaration ? DomString::FromUtf8(SerializeValue(*declaration)) : DomString();
}

DomResult<void> MutableDeclaration::Set(PropertyId id, DomStringView value) {
  return Assign(PropertyOf(id).name, value, false);
}

std::span<const Declaration> MutableDeclaration::Declarations() const {
  const DeclarationBlock* block = Block();
  return block ? block->Declarations() : std::span<const Declaration>();
}

// An empty value removes the property, and an invalid one changes nothing.
DomResult<void> MutableDeclaration::Assign(std::string_view name, DomStringView value, bool important) {
  const std::span<const Declaration> current = Declarations();
  std::vector<Declaration> declarations;
  declarations.reserve(current.size() + 1);
  declarations.append_range(current);
  if (value.empty()) {
    if (std::erase_if(declarations, DeclarationsNamed(name)) == 0) return {};
  } else {
    const SourcePtr source = MakeRef<StyleSource>(value.ToUtf8(), Context());
    std::vector<Declaration> parsed;
    if (!ParseDeclaration(name, source->tokens.Stream(), important, source, parsed)) return {};
    for (Declaration& declaration : parsed) {
      const Declaration* old = FindDeclaration(declarations, declaration.property, declaration.custom_name);
      (old ? declarations[old - declarations.data()] : declarations.emplace_back()) = std::move(declaration);
    }
  }
  return Store(MakeRef<DeclarationBlock>(std::move(declarations)));
}

}  // namespace bulkhead::css
