// The values that limit what a box shows or tells its surroundings: containment, line clamps and columns.

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css::grammar {
namespace {

constexpr std::string_view kContainmentNames = "size inline-size layout style paint";
constexpr bool Containment::* kContainmentKinds[] = {&Containment::size, &Containment::inline_size,
                                                     &Containment::layout, &Containment::style, &Containment::paint};
constexpr Containment kStrictContainment = {.size = true, .layout = true, .style = true, .paint = true};
constexpr Containment kContentContainment = {.layout = true, .style = true, .paint = true};

std::optional<Containment> ParseContainment(TokenStream& stream, ValueContext&) {
  if (stream.TakeIdent("strict")) return kStrictContainment;
  if (stream.TakeIdent("content")) return kContentContainment;
  Containment kinds;
  if (stream.TakeIdent("none")) return kinds;
  while (const std::optional<size_t> index = ConsumeOneOf(stream, kContainmentNames)) {
    if (std::exchange(kinds.*kContainmentKinds[*index], true)) return std::nullopt;
  }
  if (kinds == Containment{} || (kinds.size && kinds.inline_size)) return std::nullopt;
  return kinds;
}

std::string SerializeContainment(const Containment& kinds, const ComputedStyle&) {
  if (kinds == kStrictContainment) return "strict";
  if (kinds == kContentContainment) return "content";
  std::string text;
  for (size_t index = 0; index < std::size(kContainmentKinds); ++index) {
    if (kinds.*kContainmentKinds[index]) AppendPart(text, NameAt(kContainmentNames, index));
  }
  return text.empty() ? "none" : text;
}

// One or more names, or else `kEmpty`.
template <const std::string_view& kEmpty>
constexpr Grammar<SharedList<Atom>> kNamesOr = {
    [](TokenStream& stream, ValueContext&) -> std::optional<SharedList<Atom>> {
      if (stream.TakeIdent(kEmpty)) return SharedList<Atom>();
      std::vector<Atom> names;
      while (IsCustomIdent(stream.Peek()) && !stream.Peek().IsIdent(kEmpty))
        names.push_back(Atom::FromUtf8(stream.Next().value));
      if (names.empty()) return std::nullopt;
      return SharedList<Atom>(std::move(names));
    },
    [](const SharedList<Atom>& names, const ComputedStyle&) {
      std::string text;
      for (const Atom& name : names) AppendPart(text, SerializeIdentifier(name.ToUtf8()));
      return text.empty() ? std::string(kEmpty) : text;
    }};

// A positive integer, or else `kZero`.
template <const std::string_view& kZero>
constexpr Grammar<int> kCountOr = {
    [](TokenStream& stream, ValueContext& context) {
      return stream.TakeIdent(kZero) ? 0 : ConsumeInteger(stream, context, {.min = 1});
    },
    [](const int& count, const ComputedStyle&) { return count == 0 ? std::string(kZero) : std::to_string(count); }};

// A length that is not negative, or else `kAbsent`.
template <const std::string_view& kAbsent>
constexpr Grammar<std::optional<float>> kPixelsOr = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<std::optional<float>> {
      const std::optional<float> px = ConsumeLength(stream, context, kNonNegative);
      if (!px && !stream.TakeIdent(kAbsent)) return std::nullopt;
      return std::make_optional(px);
    },
    [](const std::optional<float>& px, const ComputedStyle&) { return px ? SerializePx(*px) : std::string(kAbsent); }};

constexpr std::string_view kNoneWord = "none";
constexpr std::string_view kAutoWord = "auto";
constexpr std::string_view kNormalWord = "normal";

}  // namespace

constexpr Grammar<Containment> kContainment = {ParseContainment, SerializeContainment};
constexpr Grammar<SharedList<Atom>> kContainerNames = kNamesOr<kNoneWord>;
constexpr Grammar<SharedList<Atom>> kColorSchemes = kNamesOr<kNormalWord>;
constexpr Grammar<int> kLineClamp = kCountOr<kNoneWord>;
constexpr Grammar<int> kColumnCount = kCountOr<kAutoWord>;
constexpr Grammar<std::optional<float>> kPixelsOrAuto = kPixelsOr<kAutoWord>;

// `auto` asks for the size that the box last had with its content, which is not remembered.
constexpr Grammar<std::optional<float>> kContainIntrinsicSize = {[](TokenStream& stream, ValueContext& context) {
                                                                   stream.TakeIdent("auto");
                                                                   return kPixelsOr<kNoneWord>.parse(stream, context);
                                                                 },
                                                                 kPixelsOr<kNoneWord>.serialize};

}  // namespace bulkhead::css::grammar
