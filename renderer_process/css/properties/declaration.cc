#include "renderer_process/css/properties/declaration.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <unordered_set>

#include "renderer_process/css/properties/expansion.h"
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/syntax/parser.h"

namespace bulkhead::css {
namespace {

bool IsVarFunction(const Token& token) { return token.IsFunction("var") || token.IsFunction("env"); }

bool SpoilsOpaqueValue(const Token& token) {
  if (token.too_deep || token.type == TokenType::kBadString || token.type == TokenType::kBadUrl) return true;
  if (!IsVarFunction(token)) return token.IsDelim(')') || token.IsDelim(']') || token.IsDelim('}');
  TokenStream arguments = TokenStream::ContentsOf(token);
  const Token* name = arguments.Take(TokenType::kIdent);
  if (token.IsFunction("env")) return !name;
  return !name || !IsCustomPropertyName(name->value) || !(arguments.AtEnd() || arguments.TakeDelim(','));
}

// All that can be checked of a value whose grammar is not known yet.
// https://drafts.csswg.org/css-variables-1/#syntax
bool IsValidOpaqueValue(TokenStream value) {
  if (std::ranges::any_of(value, SpoilsOpaqueValue)) return false;
  while (!value.AtEnd()) {
    if (const Token& token = value.Next(); token.IsDelim('!') || token.IsDelim(';')) return false;
  }
  return true;
}

std::vector<Declaration> ParseDeclarationList(std::string text, ListKind kind, const ParserContext& context) {
  const SourcePtr source = MakeRef<StyleSource>(std::move(text), context);
  TokenStream stream = source->tokens.RawStream();
  std::vector<Declaration> declarations;
  while (const std::optional<RawItem> item = ConsumeItem(stream, kind)) {
    if (const auto* raw = std::get_if<RawDeclaration>(&*item)) {
      ParseDeclaration(raw->name, raw->value, raw->important, source, declarations);
    }
  }
  return declarations;
}

// Keeps each property's last important declaration, or else its last one.
void DropOverridden(std::vector<Declaration>& declarations) {
  std::array<bool, kCascadeSlots> seen = {};
  std::unordered_set<Atom> seen_custom;
  const auto is_first_of_its_name = [&](const Declaration& declaration) {
    if (declaration.property == kCustomProperty) return seen_custom.insert(declaration.custom_name).second;
    return !std::exchange(seen[IndexOf(declaration.property)], true);
  };
  for (const bool important : {true, false}) {
    for (Declaration& declaration : std::views::reverse(declarations)) {
      if (declaration.important == important && !is_first_of_its_name(declaration)) declaration.source = nullptr;
    }
  }
  std::erase_if(declarations, [](const Declaration& declaration) { return !declaration.source; });
}

}  // namespace

Declaration::Kind KindOfValue(TokenStream value) {
  const std::optional<size_t> keyword = ConsumeOneOf(value, "initial inherit unset revert revert-layer");
  return keyword && value.AtEnd() ? static_cast<Declaration::Kind>(*keyword) : Declaration::Kind::kValue;
}

bool ParseDeclaration(std::string_view name, TokenStream value, bool important, const SourcePtr& source,
                      std::vector<Declaration>& out) {
  value = value.Trimmed();
  Declaration whole = {.kind = KindOfValue(value), .important = important, .value = value, .source = source};
  if (std::ranges::any_of(value, IsVarFunction)) whole.kind = Declaration::Kind::kWithVariables;
  const bool is_custom = IsCustomPropertyName(name);
  if ((is_custom || whole.kind == Declaration::Kind::kWithVariables) && !IsValidOpaqueValue(value)) return false;
  if (is_custom) {
    whole.custom_name = Atom::FromUtf8(name);
    out.push_back(std::move(whole));
    return true;
  }

  const Property* property = FindProperty(name);
  if (!property) return false;
  if (whole.kind != Declaration::Kind::kValue) {
    if (property->shorthand && whole.kind == Declaration::Kind::kWithVariables) whole.pending_shorthand = property->id;
    for (const PropertyId longhand : property->longhands) out.emplace_back(whole).property = longhand;
    return true;
  }
  std::optional<std::vector<Expansion::Part>> parts = Expansion::Of(*property, value, source);
  if (!parts) return false;
  for (size_t i = 0; i < parts->size(); ++i) {
    const Expansion::Part& part = (*parts)[i];
    out.push_back({.property = property->longhands[i],
                   .kind = part.value.AtEnd() ? Declaration::Kind::kInitial : Declaration::Kind::kValue,
                   .important = important,
                   .value = part.value,
                   .source = part.source ? part.source : source});
  }
  return true;
}

BlockPtr DeclarationBlock::FromAttribute(std::string text, const ParserContext& context) {
  std::vector<Declaration> declarations = ParseDeclarationList(std::move(text), ListKind::kDeclarations, context);
  DropOverridden(declarations);
  return MakeRef<DeclarationBlock>(std::move(declarations));
}

std::span<const Declaration> DeclarationBlock::Declarations() const {
  if (!unparsed_.empty())
    declarations_ = ParseDeclarationList(std::exchange(unparsed_, {}), ListKind::kBlockContents, context_);
  return declarations_;
}

}  // namespace bulkhead::css
