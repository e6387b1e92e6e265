#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/css/properties/property.h"
#include "renderer_process/css/properties/style_source.h"

namespace bulkhead::css {

// A valid value for a longhand, a logical property or a custom property. Shorthands are expanded as they are parsed.
struct Declaration {
  // https://drafts.csswg.org/css-cascade-5/#defaulting-keywords
  enum class Kind : uint8_t { kInitial, kInherit, kUnset, kRevert, kRevertLayer, kValue, kWithVariables };

  // Whether a shorthand reset it by leaving it out.
  bool IsImplicit() const { return kind == Kind::kInitial && value.AtEnd(); }

  PropertyId property = kCustomProperty;
  Kind kind = Kind::kValue;
  bool important = false;
  // A shorthand with var() in it cannot be split until the cascade, so each longhand holds all of it.
  std::optional<PropertyId> pending_shorthand = std::nullopt;
  Atom custom_name = {};
  TokenStream value = {};
  SourcePtr source = nullptr;
  // The value as CSSOM writes it, once it has. Setting one property rewrites the whole style attribute.
  mutable std::string serialized = {};
};

// Which of the keywords that every property takes `value` is. Otherwise kValue.
Declaration::Kind KindOfValue(TokenStream value);

// Appends what `name: value` stands for. False if the property is unknown or the value is invalid.
bool ParseDeclaration(std::string_view name, TokenStream value, bool important, const SourcePtr& source,
                      std::vector<Declaration>& out);

// Immutable, so that its address can key the cache of computed styles.
class DeclarationBlock : public RefCounted<DeclarationBlock> {
 public:
  // Most of a site's rules match nothing on a given page, so a rule's declarations are parsed on first use.
  // Until then it keeps them as text, which is a tenth of the size of their tokens.
  DeclarationBlock(std::string_view text, ParserContext context) : unparsed_(text), context_(std::move(context)) {}
  explicit DeclarationBlock(std::vector<Declaration> declarations) : declarations_(std::move(declarations)) {}

  // A style attribute, in which each property stands once. https://drafts.csswg.org/css-style-attr/#syntax
  static RefPtr<const DeclarationBlock> FromAttribute(std::string text, const ParserContext& context);

  std::span<const Declaration> Declarations() const;

 private:
  mutable std::string unparsed_;  // Empty once parsed.
  ParserContext context_;
  mutable std::vector<Declaration> declarations_;
};
using BlockPtr = RefPtr<const DeclarationBlock>;

}  // namespace bulkhead::css
