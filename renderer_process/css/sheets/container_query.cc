#include "renderer_process/css/sheets/container_query.h"

#include <algorithm>
#include <ranges>

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/sheets/condition.h"
#include "renderer_process/css/sheets/media_query.h"
#include "renderer_process/css/syntax/parser.h"

namespace bulkhead::css {
namespace {

// Custom properties inherit, so the parent stands for any container.
Truth TestStyleFeature(TokenStream feature, const ComputedStyle& parent) {
  const auto nested = [&](const Token& block) { return TestStyleFeature(TokenStream::ContentsOf(block), parent); };
  if (const std::optional<Truth> truth = EvaluateCondition(feature, nested)) return *truth;
  if (!feature.Peek().value.starts_with("--")) return Truth::kUnknown;
  const std::string* value = parent.custom_properties.Find(Atom::FromUtf8(feature.Peek().value));
  const std::optional<RawDeclaration> wanted = ParseRawDeclaration(feature);
  return TruthOf(value && (!wanted || wanted->value.Trimmed().Source() == *value));
}

bool HoldsForNearestContainer(TokenStream condition, const ComputedStyle& parent) {
  const bool is_named = IsCustomIdent(condition.Peek()) && !condition.Peek().IsIdent("not");
  const Atom name = is_named ? Atom::FromUtf8(condition.Next().value) : Atom();
  const auto mentions = [&](std::string_view features) {
    return std::ranges::any_of(condition, [&](const Token& token) {
      return token.type == TokenType::kIdent && IndexOfName(features, token.value);
    });
  };
  ContainerType needed = ContainerType::kNormal;
  if (mentions("width min-width max-width inline-size min-inline-size max-inline-size"))
    needed = ContainerType::kInlineSize;
  if (mentions("height min-height max-height block-size min-block-size max-block-size aspect-ratio min-aspect-ratio "
               "max-aspect-ratio orientation")) {
    needed = ContainerType::kSize;
  }

  const auto containers = std::views::reverse(parent.query_containers.Items());
  const auto container = std::ranges::find_if(containers, [&](const QueryContainer& one) {
    return one.type >= needed && (!is_named || std::ranges::contains(one.names, name));
  });
  const bool is_found = container != containers.end();
  if (!is_found && (is_named || needed != ContainerType::kNormal)) return false;
  if (condition.AtEnd()) return is_named;

  return EvaluateCondition(condition, [&](const Token& block) {
           const TokenStream feature = TokenStream::ContentsOf(block);
           if (block.IsFunction("style")) return TestStyleFeature(feature, parent);
           if (block.type != TokenType::kParentheses || !is_found || !container->size) return Truth::kUnknown;
           return TestSizeFeature(feature, *container->size, parent);
         }) == Truth::kTrue;
}

}  // namespace

bool ContainerQuery::HoldsInside(const ComputedStyle& parent) const {
  const auto holds = [&](TokenStream condition) { return HoldsForNearestContainer(condition, parent); };
  return std::ranges::any_of(tokens.Stream().SplitAtCommas(), holds) && (!outer || outer->HoldsInside(parent));
}

}  // namespace bulkhead::css
