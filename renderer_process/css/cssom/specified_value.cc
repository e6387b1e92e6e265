#include "renderer_process/css/cssom/specified_value.h"

#include <algorithm>
#include <bitset>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/values/color.h"

namespace bulkhead::css {
namespace {

// Writes a valid value's tokens in their usual form: `#F00` as `rgb(255, 0, 0)`, `.50EM` as `0.5em`.
class ValueWriter {
 public:
  ValueWriter(bool keeps_case, bool numbers_are_px) : keeps_case_(keeps_case), numbers_are_px_(numbers_are_px) {}

  std::string Write(TokenStream stream, std::string_view function = {}) {
    std::string text;
    while (!stream.AtEnd()) {
      const Token& token = stream.Peek();
      const std::string part = WriteNext(stream, function);
      // A line without names counts only in a subgrid.
      if (part != "[]" || keeps_empty_names_) AppendPart(text, part, token.IsDelim(',') ? "" : " ");
      keeps_empty_names_ |= part == "subgrid";
    }
    return text;
  }

 private:
  std::string WriteNext(TokenStream& stream, std::string_view function) {
    if (const std::optional<std::string_view> url = ConsumeUrl(stream)) return SerializeUrl(*url);
    const Token& token = stream.Next();
    if (token.type == TokenType::kHash || (token.OpensBlock() && IndexOfName("rgb rgba hsl hsla hwb", token.value))) {
      ValueContext context;
      if (const std::optional<AbsoluteColor> color = AbsoluteColorOf(token, context))
        return Serialize(color->ToColor());
    }
    switch (token.type) {
      case TokenType::kIdent: return SerializeIdentifier(keeps_case_ ? token.value : ToAsciiLower(token.value));
      case TokenType::kString: return SerializeString(token.value);
      case TokenType::kPercentage: return SerializeNumber(token.number) + "%";
      case TokenType::kDimension: return SerializeNumber(token.number) + ToAsciiLower(token.value);
      case TokenType::kNumber:
        if (numbers_are_px_ && (function.empty() || function == "rect" || function.starts_with("translate"))) {
          return SerializePx(token.number);
        }
        return token.is_integer && std::abs(token.number) < 1e10 ? std::to_string(static_cast<int64_t>(token.number))
                                                                 : SerializeNumber(token.number);
      case TokenType::kParentheses: return "(" + Write(TokenStream::ContentsOf(token), "calc") + ")";
      case TokenType::kSquareBrackets:
        return "[" + ValueWriter(/*keeps_case=*/true, false).Write(TokenStream::ContentsOf(token)) + "]";
      case TokenType::kFunction: {
        std::string name = ToAsciiLower(token.value);
        if (IndexOfName("translatex translatey translatez scalex scaley scalez skewx skewy rotatez", name)) {
          name.back() = ToAsciiUpper(name.back());
        }
        return name + "(" + Write(TokenStream::ContentsOf(token), name) + ")";
      }
      default: return std::string(token.source);
    }
  }

  bool keeps_case_;
  bool numbers_are_px_;
  bool keeps_empty_names_ = false;
};

// Their keywords may come in any order, or in a longer form, and computing them changes nothing else.
bool IsWrittenAsComputed(const Longhand& longhand, TokenStream value) {
  constexpr std::string_view kNames =
      "grid-row-start grid-row-end grid-column-start grid-column-end grid-auto-flow grid-template-areas "
      "align-content align-items align-self justify-content justify-self border-image-repeat border-image-slice";
  return IndexOfName(kNames, longhand.name) && !std::ranges::contains(value, TokenType::kFunction, &Token::type);
}

std::string WriteDeclaredValue(const Declaration& declaration) {
  if (declaration.pending_shorthand) return {};
  if (declaration.IsImplicit()) return "initial";
  if (declaration.property == kCustomProperty || declaration.kind == Declaration::Kind::kWithVariables) {
    return std::string(declaration.value.Source());
  }
  const Longhand& longhand = PropertyOf(declaration.property).Physical();
  ValueContext context = {.allows_unitless_lengths = declaration.source->context.quirks};
  TokenStream value = declaration.value;
  if (longhand.name == "font-family" && declaration.kind == Declaration::Kind::kValue) {
    return grammar::kFontFamily.serialize(*grammar::kFontFamily.parse(value, context), InitialStyle());
  }
  if (declaration.kind == Declaration::Kind::kValue && IsWrittenAsComputed(longhand, value)) {
    const RefPtr<ComputedStyle> style = MakeRef<ComputedStyle>();
    longhand.consume(value, context, &*style);
    return longhand.serialize(*style);
  }
  if (std::ranges::contains(value, TokenType::kNumber, &Token::type)) longhand.consume(value, context, nullptr);
  // These hold names that the page chose.
  const bool keeps_case = longhand.name == "content" || longhand.name.starts_with("counter-");
  return ValueWriter(keeps_case, context.saw_unitless_length).Write(declaration.value);
}

// The widest shorthand that can stand for a declaration, and its value.
std::pair<const Property*, std::string> BestShorthandFor(const Declaration& declaration,
                                                         std::span<const Declaration> declarations,
                                                         const std::bitset<kCascadeSlots>& unwritten) {
  for (const PropertyId shorthand_id : PropertyOf(declaration.property).shorthands) {
    const Property& shorthand = PropertyOf(shorthand_id);
    const std::vector<PropertyId>& longhands = shorthand.longhands;
    if (!std::ranges::all_of(longhands, [&](PropertyId id) { return unwritten[IndexOf(id)]; })) continue;
    std::string value = SerializeShorthand(declarations, shorthand);
    if (!value.empty()) return {&shorthand, std::move(value)};
  }
  return {};
}

}  // namespace

const Declaration* FindDeclaration(std::span<const Declaration> declarations, PropertyId property,
                                   const Atom& custom_name) {
  const auto found = std::ranges::find_if(declarations, [&](const Declaration& declaration) {
    return declaration.property == property && declaration.custom_name == custom_name;
  });
  return found == declarations.end() ? nullptr : &*found;
}

std::string NameOfDeclaration(const Declaration& declaration) {
  if (declaration.property == kCustomProperty) return declaration.custom_name.ToUtf8();
  return std::string(PropertyOf(declaration.property).name);
}

const std::string& SerializeValue(const Declaration& declaration) {
  if (declaration.serialized.empty()) declaration.serialized = WriteDeclaredValue(declaration);
  return declaration.serialized;
}

std::string SerializeShorthand(std::span<const Declaration> declarations, const Property& shorthand) {
  const Declaration* first = FindDeclaration(declarations, shorthand.longhands[0]);
  const auto kind_of = [](const Declaration& d) { return d.IsImplicit() ? Declaration::Kind::kValue : d.kind; };
  std::vector<std::string> values;
  for (const PropertyId id : shorthand.longhands) {
    const Declaration* part = FindDeclaration(declarations, id);
    if (!part || part->important != first->important || kind_of(*part) != kind_of(*first)) return {};
    if (part->kind == Declaration::Kind::kWithVariables &&
        (part->pending_shorthand != shorthand.id || part->value.begin() != first->value.begin())) {
      return {};
    }
    values.push_back(part->IsImplicit() ? "" : SerializeValue(*part));
  }
  if (first->pending_shorthand) return std::string(first->value.Source());
  return kind_of(*first) == Declaration::Kind::kValue ? shorthand.shorthand->join(values) : values[0];
}

std::string SerializeDeclarations(std::span<const Declaration> declarations) {
  std::bitset<kCascadeSlots> unwritten;
  for (const Declaration& declaration : declarations) {
    if (declaration.property != kCustomProperty) unwritten.set(IndexOf(declaration.property));
  }
  std::string text;
  const auto write = [&](std::string_view name, const std::string& value, bool important) {
    AppendPart(text, name);
    text.append(": ").append(value).append(important ? " !important;" : ";");
  };
  for (const Declaration& declaration : declarations) {
    if (declaration.property == kCustomProperty) {
      write(SerializeIdentifier(NameOfDeclaration(declaration)), SerializeValue(declaration), declaration.important);
    } else if (!unwritten[IndexOf(declaration.property)]) {
      continue;
    } else if (const auto [shorthand, value] = BestShorthandFor(declaration, declarations, unwritten); shorthand) {
      write(shorthand->name, value, declaration.important);
      for (const PropertyId id : shorthand->longhands) unwritten.reset(IndexOf(id));
    } else {
      write(PropertyOf(declaration.property).name, SerializeValue(declaration), declaration.important);
      unwritten.reset(IndexOf(declaration.property));
    }
  }
  return text;
}

}  // namespace bulkhead::css
