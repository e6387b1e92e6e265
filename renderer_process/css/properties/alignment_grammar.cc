// https://drafts.csswg.org/css-align-3/#alignment-values
#include <utility>

#include "renderer_process/css/properties/grammar.h"

namespace bulkhead::css::grammar {
namespace {

constexpr std::string_view kOverflowAlignments = "safe unsafe";

// Any alignment but those listed.
template <Alignment... kExcluded>
std::optional<BoxAlignment> ParseAlignment(TokenStream& stream, ValueContext& context) {
  const std::optional<size_t> overflow = ConsumeOneOf(stream, kOverflowAlignments);
  const std::optional<size_t> baseline = overflow ? std::nullopt : ConsumeOneOf(stream, "first last");
  const std::optional<Alignment> keyword = kKeyword<Alignment, kExcluded...>.parse(stream, context);
  if (!keyword || (baseline && keyword != Alignment::kBaseline)) return std::nullopt;
  if (!overflow) return BoxAlignment{baseline == 1 ? Alignment::kLastBaseline : *keyword};
  if (keyword < Alignment::kStart || keyword > Alignment::kSelfEnd) return std::nullopt;
  return BoxAlignment{*keyword, static_cast<OverflowAlignment>(*overflow + 1)};
}

// https://drafts.csswg.org/css-align-3/#valdef-justify-items-legacy
std::optional<BoxAlignment> ParseJustifyItems(TokenStream& stream, ValueContext& context) {
  using enum Alignment;
  TokenStream rest = stream;
  const bool is_legacy_first = rest.TakeIdent("legacy");
  const std::optional<size_t> side = ConsumeOneOf(rest, "center left right");
  if (!is_legacy_first && !(side && rest.TakeIdent("legacy")))
    return ParseAlignment<kAuto, kSpaceBetween, kSpaceAround, kSpaceEvenly>(stream, context);
  stream = rest;
  return BoxAlignment{.keyword = side ? static_cast<Alignment>(std::to_underlying(kCenter) + *side) : kNormal,
                      .is_legacy = true};
}

std::string SerializeAlignment(const BoxAlignment& alignment, const ComputedStyle&) {
  if (alignment == Alignment::kLastBaseline) return "last baseline";
  std::string text = alignment.is_legacy && alignment != Alignment::kNormal ? "legacy" : "";
  if (alignment.overflow != OverflowAlignment::kDefault)
    text = NameAt(kOverflowAlignments, std::to_underlying(alignment.overflow) - 1);
  AppendPart(text, NameOf(alignment.keyword));
  return text;
}

template <Alignment... kExcluded>
constexpr Grammar<BoxAlignment> kAnyAlignmentBut = {ParseAlignment<kExcluded...>, SerializeAlignment};
template <Alignment... kExcluded>
constexpr Grammar<BoxAlignment> kSelfAlignmentBut =
    kAnyAlignmentBut<Alignment::kSpaceBetween, Alignment::kSpaceAround, Alignment::kSpaceEvenly, kExcluded...>;
template <Alignment... kExcluded>
constexpr Grammar<BoxAlignment> kContentAlignmentBut =
    kAnyAlignmentBut<Alignment::kAuto, Alignment::kSelfStart, Alignment::kSelfEnd, kExcluded...>;

}  // namespace

constexpr Grammar<BoxAlignment> kJustifyContent = kContentAlignmentBut<Alignment::kBaseline>;
constexpr Grammar<BoxAlignment> kAlignContent = kContentAlignmentBut<Alignment::kLeft, Alignment::kRight>;
constexpr Grammar<BoxAlignment> kAlignItems = kSelfAlignmentBut<Alignment::kAuto, Alignment::kLeft, Alignment::kRight>;
constexpr Grammar<BoxAlignment> kAlignSelf = kSelfAlignmentBut<Alignment::kLeft, Alignment::kRight>;
constexpr Grammar<BoxAlignment> kJustifyItems = {ParseJustifyItems, SerializeAlignment};
constexpr Grammar<BoxAlignment> kJustifySelf = kSelfAlignmentBut<>;

}  // namespace bulkhead::css::grammar
