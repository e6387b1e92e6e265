#include "renderer_process/animation/keyframes.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/css/properties/effect_grammar.h"
#include "renderer_process/css/sheets/style_sheet.h"
#include "renderer_process/css/syntax/parser.h"

namespace bulkhead::animation {
namespace {

// Empty if any selector is invalid.
std::vector<double> OffsetsOfSelectors(css::TokenStream prelude) {
  std::vector<double> offsets;
  for (css::TokenStream selector : prelude.SplitAtCommas()) {
    const css::Token& token = selector.Next();
    const double percent = token.IsIdent("from")                       ? 0
                           : token.IsIdent("to")                       ? 100
                           : token.type == css::TokenType::kPercentage ? token.number
                                                                       : -1;
    if (percent < 0 || percent > 100 || !selector.AtEnd()) return {};
    offsets.push_back(percent / 100);
  }
  return offsets;
}

// https://drafts.csswg.org/web-animations-1/#compute-missing-keyframe-offsets
void ComputeOffsets(std::vector<ScriptKeyframe>& keyframes) {
  for (size_t placed = 0, i = 0; i < keyframes.size(); ++i) {
    std::optional<double>& offset = keyframes[i].computed_offset;
    if (keyframes[i].offset) offset = keyframes[i].offset;
    if (!offset && i + 1 == keyframes.size()) offset = 1;
    if (!offset && i == 0) offset = 0;
    if (!offset) continue;
    for (size_t j = placed + 1; j < i; ++j) {
      keyframes[j].computed_offset =
          std::lerp(*keyframes[placed].computed_offset, *offset, 1.0 * (j - placed) / (i - placed));
    }
    placed = i;
  }
}

// A longhand beats a shorthand, and a shorthand a longer one, in whatever order they were given.
size_t BreadthOf(const std::pair<std::string, std::string>& value) {
  const css::Property* property = css::FindProperty(value.first);
  return property ? property->longhands.size() : 1;
}

}  // namespace

KeyframeRules ParseKeyframes(const css::AtRule& rule) {
  KeyframeRules keyframes;
  const css::TokenList tokens(rule.body);
  css::TokenStream stream = tokens.Stream();
  while (const std::optional<css::RawItem> item = css::ConsumeItem(stream, css::ListKind::kRules)) {
    const auto* raw = std::get_if<css::RawRule>(&*item);
    if (!raw || raw->at_keyword || !raw->block) continue;
    const auto written =
        MakeRef<css::DeclarationBlock>(css::TokenStream::RawContentsOf(*raw->block).Source(), rule.context);
    std::vector<css::Declaration> declarations;
    std::optional<Easing> easing;
    for (const css::Declaration& declaration : written->Declarations()) {
      if (declaration.important) continue;
      declarations.push_back(declaration);
      if (declaration.property == css::FindProperty("animation-timing-function")->id) {
        const DomResult<Easing> parsed = ParseEasing(std::string(declaration.value.Source()));
        if (parsed) easing = *parsed;
      }
    }
    const auto block = MakeRef<css::DeclarationBlock>(std::move(declarations));
    for (const double offset : OffsetsOfSelectors(raw->prelude)) keyframes.push_back({offset, easing, block});
  }
  std::ranges::stable_sort(keyframes, {}, &KeyframeRule::offset);
  return keyframes;
}

Atom NameOfKeyframes(const css::AtRule& rule) {
  const css::TokenList tokens(rule.prelude);
  css::TokenStream stream = tokens.Stream().Trimmed();
  css::ValueContext context;
  return css::grammar::kAnimationName.parse(stream, context).value_or(Atom());
}

std::string PropertyNameOfMember(std::string_view member) {
  if (css::IsCustomPropertyName(member)) return std::string(member);
  const std::span<const css::PropertyAttribute> attributes = css::PropertyAttributes();
  const auto found = std::ranges::find(attributes, member, &css::PropertyAttribute::name);
  if (found == attributes.end() || member.contains('-') || member == "float") return {};
  return std::string(css::PropertyOf(found->property).name);
}

std::string MemberOfPropertyName(std::string_view name) {
  const css::Property* property = css::FindProperty(name);
  if (!property) return std::string(name);
  return std::ranges::find(css::PropertyAttributes(), property->id, &css::PropertyAttribute::property)->name;
}

DomResult<KeyframeRules> ProcessKeyframes(std::vector<ScriptKeyframe>& keyframes, const css::ParserContext& context) {
  double least = 0;
  for (const ScriptKeyframe& keyframe : keyframes) {
    if (keyframe.offset && !(*keyframe.offset >= std::exchange(least, *keyframe.offset) && least <= 1)) {
      return std::unexpected(DomError(DomError::kTypeError, "Offsets must lie between 0 and 1, and never decrease."));
    }
  }
  ComputeOffsets(keyframes);
  KeyframeRules rules;
  for (ScriptKeyframe& keyframe : keyframes) {
    const DomResult<Easing> easing = ParseEasing(keyframe.easing);
    if (!easing) return std::unexpected(easing.error());
    std::ranges::stable_sort(keyframe.values, std::greater(), BreadthOf);
    std::vector<css::Declaration> declarations;
    std::erase_if(keyframe.values, [&](const auto& value) {
      const auto source = MakeRef<css::StyleSource>(value.second, context);
      return !css::ParseDeclaration(value.first, source->tokens.Stream(), false, source, declarations);
    });
    rules.push_back({*keyframe.computed_offset, *easing, MakeRef<css::DeclarationBlock>(std::move(declarations))});
  }
  std::ranges::stable_sort(rules, {}, &KeyframeRule::offset);
  return rules;
}

DomResult<Easing> ParseEasing(const std::string& text) {
  const css::TokenList tokens(text);
  css::TokenStream stream = tokens.Stream().Trimmed();
  css::ValueContext context;
  const std::optional<Easing> easing = css::grammar::kEasing.parse(stream, context);
  if (easing && stream.AtEnd()) return *easing;
  return std::unexpected(DomError(DomError::kTypeError, "'" + text + "' is not a valid value for easing."));
}

std::string SerializeEasing(const Easing& easing) {
  return css::grammar::kEasing.serialize(easing, css::InitialStyle());
}

}  // namespace bulkhead::animation
