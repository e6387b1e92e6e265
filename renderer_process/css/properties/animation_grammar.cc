// https://drafts.csswg.org/css-transitions-1/ and https://drafts.csswg.org/css-animations-1/
#include <algorithm>
#include <cmath>

#include "renderer_process/css/properties/background_shorthand.h"
#include "renderer_process/css/properties/effect_grammar.h"
#include "renderer_process/css/properties/expansion.h"
#include "renderer_process/css/values/numeric.h"

namespace bulkhead::css {
namespace {

constexpr std::string_view kNamedCurves = "ease ease-in ease-out ease-in-out";
constexpr std::string_view kJumpNames = "start|jump-start end|jump-end jump-none jump-both";

Easing NamedCurve(size_t index) {
  if (index == 0) return Easing::Ease();
  return Easing::CubicBezier(index == 2 ? 0 : 0.42f, 0, index == 1 ? 1 : 0.58f, 1);
}

std::optional<Easing> ParseCubicBezier(TokenStream stream, ValueContext& context) {
  std::array<float, 4> numbers = {};
  for (size_t i = 0; i < 4; ++i) {
    const std::optional<double> number = ConsumeNumber(stream, context, i % 2 == 0 ? Range{0, 1} : Range{});
    if (!number || !(i < 3 ? stream.TakeDelim(',') : stream.AtEnd())) return std::nullopt;
    numbers[i] = static_cast<float>(*number);
  }
  return Easing::CubicBezier(numbers[0], numbers[1], numbers[2], numbers[3]);
}

std::optional<Easing> ParseSteps(TokenStream stream, ValueContext& context) {
  const std::optional<int> steps = ConsumeInteger(stream, context, {.min = 1});
  const std::optional<size_t> jump = stream.TakeDelim(',') ? ConsumeOneOf(stream, kJumpNames) : 1;
  if (!steps || !jump || !stream.AtEnd()) return std::nullopt;
  const Easing easing{Easing::Type::kSteps, static_cast<Easing::Jump>(*jump), *steps};
  return easing.jump == Easing::Jump::kNone && easing.steps < 2 ? std::nullopt : std::optional(easing);
}

// https://drafts.csswg.org/css-easing-2/#create-a-linear-easing-function
std::optional<Easing> ParseLinearEasing(TokenStream stream, ValueContext& context) {
  std::vector<PointF> points;
  for (TokenStream stop : stream.SplitAtCommas()) {
    std::optional<double> output = ConsumeNumber(stop, context);
    const std::optional<double> first = ConsumePercentage(stop, context);
    const std::optional<double> second = ConsumePercentage(stop, context);
    if (!output) output = ConsumeNumber(stop, context);
    if (!output || !stop.AtEnd()) return std::nullopt;
    points.push_back({static_cast<float>(first.value_or(NAN) / 100), static_cast<float>(*output)});
    if (second) points.push_back({static_cast<float>(*second / 100), static_cast<float>(*output)});
  }
  if (points.size() < 2) return std::nullopt;
  if (std::isnan(points.front().x)) points.front().x = 0;
  if (std::isnan(points.back().x)) points.back().x = 1;
  // No input goes back, and those that are left out are spread evenly.
  for (size_t placed = 0, i = 1; i < points.size(); ++i) {
    if (std::isnan(points[i].x)) continue;
    points[i].x = std::max(points[i].x, points[placed].x);
    for (size_t j = placed + 1; j < i; ++j) {
      points[j].x = std::lerp(points[placed].x, points[i].x, 1.0f * (j - placed) / (i - placed));
    }
    placed = i;
  }
  return Easing{.points = std::move(points)};
}

std::optional<Easing> ParseEasing(TokenStream& stream, ValueContext& context) {
  if (stream.TakeIdent("linear")) return Easing{};
  if (const std::optional<size_t> index = ConsumeOneOf(stream, kNamedCurves)) return NamedCurve(*index);
  if (const std::optional<size_t> jump = ConsumeOneOf(stream, "step-start step-end")) {
    return Easing{Easing::Type::kSteps, static_cast<Easing::Jump>(*jump)};
  }
  if (const auto arguments = stream.TakeFunction("cubic-bezier")) return ParseCubicBezier(*arguments, context);
  if (const auto arguments = stream.TakeFunction("steps")) return ParseSteps(*arguments, context);
  if (const auto arguments = stream.TakeFunction("linear")) return ParseLinearEasing(*arguments, context);
  return std::nullopt;
}

std::string SerializeEasing(const Easing& easing, const ComputedStyle&) {
  for (size_t i = 0; i < 4; ++i) {
    if (easing == NamedCurve(i)) return std::string(NameAt(kNamedCurves, i));
  }
  std::string text;
  if (easing.type == Easing::Type::kSteps) {
    text = std::to_string(easing.steps);
    if (easing.jump != Easing::Jump::kEnd) AppendPart(text, NameAt(kJumpNames, std::to_underlying(easing.jump)), ", ");
    return "steps(" + text + ")";
  }
  const bool is_linear = easing.type == Easing::Type::kLinear;
  for (const auto [x, y] : easing.points) {
    AppendPart(text,
               is_linear ? SerializeNumber(y) + " " + SerializeNumber(x * 100) + "%"
                         : SerializeNumber(x) + ", " + SerializeNumber(y),
               ", ");
  }
  return text.empty() ? "linear" : (is_linear ? "linear(" : "cubic-bezier(") + text + ")";
}

template <bool kMayBeNegative>
constexpr Grammar<double> kTime = {
    [](TokenStream& stream, ValueContext& context) {
      // To the microsecond, so that 0.3s is 300 exactly.
      return ConsumeTime(stream, context, kMayBeNegative ? Range{} : kNonNegative).transform([](double seconds) {
        return std::round(seconds * 1e6) / 1e3;
      });
    },
    [](const double& time, const ComputedStyle&) { return SerializeNumber(time / 1000) + "s"; }};

// One longhand of a shorthand that lists transitions or animations.
struct ListedPart {
  std::string_view initial;
  std::optional<TokenStream> (*span)(Expansion& expansion, TokenStream& stream);
};
template <const auto& kItem>
constexpr ListedPart PartOf(std::string_view initial) {
  return {initial, [](Expansion& expansion, TokenStream& stream) { return expansion.Span(kItem, stream); }};
}

// In the order of the shorthands' rows. The name comes last, as it takes any word that the others do not.
constexpr ListedPart kTransitionParts[] = {
    PartOf<grammar::kDuration>("0s"), PartOf<grammar::kEasing>("ease"), PartOf<grammar::kDelay>("0s"),
    PartOf<grammar::kKeyword<TransitionBehavior>>("normal"), PartOf<grammar::kTransitionProperty>("all")};
constexpr ListedPart kAnimationParts[] = {PartOf<grammar::kDuration>("0s"),
                                          PartOf<grammar::kEasing>("ease"),
                                          PartOf<grammar::kDelay>("0s"),
                                          PartOf<grammar::kIterationCount>("1"),
                                          PartOf<grammar::kKeyword<PlaybackDirection>>("normal"),
                                          PartOf<grammar::kKeyword<FillMode, FillMode::kAuto>>("none"),
                                          PartOf<grammar::kKeyword<AnimationPlayState>>("running"),
                                          PartOf<grammar::kAnimationName>("none")};

bool ExpandListed(std::span<const ListedPart> parts, TokenStream& stream, Expansion& expansion) {
  std::vector<std::string> lists(parts.size());
  do {
    std::vector<std::string_view> item(parts.size());
    do {
      size_t i = 0;
      std::optional<TokenStream> span;
      while (i < parts.size() && !(item[i].empty() && (span = parts[i].span(expansion, stream)))) ++i;
      if (!span) return false;
      item[i] = span->Source();
    } while (!stream.AtEnd() && !stream.Peek().IsDelim(','));
    for (size_t i = 0; i < parts.size(); ++i) AppendPart(lists[i], item[i].empty() ? parts[i].initial : item[i], ", ");
  } while (stream.TakeDelim(','));
  for (size_t i = 0; i < parts.size(); ++i) expansion.SetText(i, std::move(lists[i]));
  return true;
}

std::string JoinListed(std::span<const ListedPart> parts, std::span<const std::string> values, bool name_leads) {
  constexpr size_t kDelayPart = 2;
  std::vector<std::vector<std::string>> lists;
  for (const std::string& value : values) lists.push_back(SplitLayers(value));
  std::string text;
  for (size_t index = 0; index < lists.back().size(); ++index) {
    const auto at = [&](size_t part) -> const std::string& { return lists[part][index % lists[part].size()]; };
    const auto is_set = [&](size_t part) { return !at(part).empty() && at(part) != parts[part].initial; };
    std::string item;
    for (size_t turn = 0; turn < parts.size(); ++turn) {
      const size_t part = name_leads ? (turn + parts.size() - 1) % parts.size() : turn;
      if (is_set(part) || (part == 0 && is_set(kDelayPart))) AppendPart(item, at(part));
    }
    AppendPart(text, item.empty() ? parts.back().initial : item, ", ");
  }
  return text;
}

}  // namespace

bool ExpandTransition(TokenStream& stream, Expansion& expansion) {
  return ExpandListed(kTransitionParts, stream, expansion);
}
bool ExpandAnimation(TokenStream& stream, Expansion& expansion) {
  return ExpandListed(kAnimationParts, stream, expansion);
}
std::string JoinTransition(std::span<const std::string> values) { return JoinListed(kTransitionParts, values, true); }
std::string JoinAnimation(std::span<const std::string> values) { return JoinListed(kAnimationParts, values, false); }

namespace grammar {

constexpr Grammar<Easing> kEasing = {ParseEasing, SerializeEasing};
constexpr Grammar<double> kDuration = kTime<false>;
constexpr Grammar<double> kDelay = kTime<true>;

constexpr Grammar<double> kIterationCount = {
    [](TokenStream& stream, ValueContext& context) -> std::optional<double> {
      return stream.TakeIdent("infinite") ? HUGE_VAL : ConsumeNumber(stream, context, kNonNegative);
    },
    [](const double& count, const ComputedStyle&) { return std::isinf(count) ? "infinite" : SerializeNumber(count); }};

constexpr Grammar<Atom> kAnimationName = {
    [](TokenStream& stream, ValueContext&) -> std::optional<Atom> {
      const Token& name = stream.Next();
      if (name.IsIdent("none")) return Atom();
      if (name.type != TokenType::kString && !IsCustomIdent(name)) return std::nullopt;
      return Atom::FromUtf8(name.value);
    },
    [](const Atom& name, const ComputedStyle&) { return name.empty() ? "none" : SerializeIdentifier(name.ToUtf8()); }};

constexpr Grammar<TransitionProperty> kTransitionProperty = {
    [](TokenStream& stream, ValueContext&) -> std::optional<TransitionProperty> {
      const Token& name = stream.Next();
      if (!IsCustomIdent(name)) return std::nullopt;
      if (name.IsIdent("all")) return TransitionProperty{};
      const Property* property = FindProperty(name.value);
      if (!property) return TransitionProperty{.name = Atom::FromUtf8(name.value)};
      return TransitionProperty{Atom::FromUtf8(property->name), property->id};
    },
    [](const TransitionProperty& entry, const ComputedStyle&) {
      return entry.name.empty() ? "all" : SerializeIdentifier(entry.name.ToUtf8());
    }};

}  // namespace grammar
}  // namespace bulkhead::css
