#pragma once

#include "renderer_process/css/cssom/style_declaration.h"
#include "renderer_process/css/properties/declaration.h"

namespace bulkhead::css {

// A block of declarations that script can change: an element's or a rule's. Blocks are immutable, so each change
// stores a new one.
class MutableDeclaration : public StyleDeclaration {
 public:
  DomString CssText() override;
  DomResult<void> SetCssText(DomStringView text) override;
  uint32_t Length() override { return static_cast<uint32_t>(Declarations().size()); }
  DomString Item(uint32_t index) override;
  DomString GetPropertyValue(DomStringView name) override;
  DomString GetPropertyPriority(DomStringView name) override;
  DomResult<void> SetProperty(DomStringView name, DomStringView value, std::optional<DomString> priority) override;
  DomResult<DomString> RemoveProperty(DomStringView name) override;
  DomString Get(PropertyId id) override;
  DomResult<void> Set(PropertyId id, DomStringView value) override;

 protected:
  // Null if there are no declarations.
  virtual const DeclarationBlock* Block() const = 0;
  virtual ParserContext Context() const = 0;
  virtual DomResult<void> Store(const BlockPtr& block) = 0;

 private:
  std::span<const Declaration> Declarations() const;
  DomResult<void> Assign(std::string_view name, DomStringView value, bool important);
};

}  // namespace bulkhead::css
