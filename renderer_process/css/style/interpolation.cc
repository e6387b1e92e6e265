#include "renderer_process/css/style/interpolation.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numeric>

namespace bulkhead::css {
namespace {

float Between(float from, float to, const Mixing& how) { return *MixNumbers(from, to, how); }

// `item_at(list, other, index)` gives an item even where `list` is the shorter one.
template <typename T>
MixedList<T> MixItems(const SharedList<T>& from, const SharedList<T>& to, const auto& item_at, const auto& mix,
                      size_t least_count = 0) {
  std::vector<T> items;
  for (size_t i = 0; i < std::max({from.size(), to.size(), least_count}); ++i) {
    std::optional<T> item = mix(item_at(from, to, i), item_at(to, from, i));
    if (!item) return std::nullopt;
    items.push_back(*std::move(item));
  }
  return SharedList<T>(std::move(items));
}

constexpr size_t kMaxRepeatedItems = 1000;

// https://drafts.csswg.org/web-animations-1/#repeatable-list
template <typename T>
MixedList<T> MixRepeatable(const SharedList<T>& from, const SharedList<T>& to, const T& initial, const Mixing& how) {
  return MixItems(
      from, to, [&](const SharedList<T>& list, const auto&, size_t i) { return list.CyclicAt(i, initial); },
      [&](const T& a, const T& b) { return a == b ? a : Mix(a, b, how); },
      std::min(std::lcm(from.size(), to.size()), kMaxRepeatedItems));
}

std::optional<Shadow> MixShadows(const Shadow& a, const Shadow& b, const Mixing& how) {
  if (a.inset != b.inset) return std::nullopt;
  return Shadow{
      Between(a.x, b.x, how),           Between(a.y, b.y, how),      std::max(Between(a.blur, b.blur, how), 0.0f),
      Between(a.spread, b.spread, how), *Mix(a.color, b.color, how), a.inset};
}

void AppendScaled(std::vector<CalcStep>& steps, const Length& length, float factor) {
  if (length.steps.empty()) steps.push_back({.px = length.px, .percent = length.percent});
  steps.insert(steps.end(), length.steps.begin(), length.steps.end());
  steps.push_back({.op = CalcStep::Op::kScale, .px = factor});
}

}  // namespace

std::optional<float> MixNumbers(float from, float to, const Mixing& how) {
  return std::clamp<double>(std::lerp(double{from}, double{to}, how.share), how.is_non_negative ? 0 : -FLT_MAX,
                            FLT_MAX);
}

std::optional<Color> Mix(Color from, Color to, const Mixing& how) {
  const auto byte = [](float value) { return static_cast<uint8_t>(std::lround(std::clamp(value, 0.0f, 255.0f))); };
  const float alpha = std::min(Between(from.a, to.a, how), 255.0f);
  if (alpha <= 0) return Color{};
  const auto channel = [&](uint8_t a, uint8_t b) { return byte(Between(a * from.a, b * to.a, how) / alpha); };
  return Color{channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), byte(alpha)};
}

std::optional<StyleColor> Mix(const StyleColor& from, const StyleColor& to, const Mixing& how) {
  if (from == to) return from;
  return StyleColor{.color = *Mix(from.Resolve(how.current_color), to.Resolve(how.current_color), how)};
}

// https://drafts.csswg.org/web-animations-1/#animating-visibility
std::optional<Visibility> Mix(Visibility from, Visibility to, const Mixing& how) {
  if (from != Visibility::kVisible && to != Visibility::kVisible) return std::nullopt;
  return how.share <= 0 ? from : how.share >= 1 ? to : Visibility::kVisible;
}

std::optional<Length> Mix(const Length& from, const Length& to, const Mixing& how) {
  if (from.IsKeyword() || to.IsKeyword()) return std::nullopt;
  if (how.share == 0 || how.share == 1) return how.share == 0 ? from : to;
  Length mixed{.type = from.type == to.type ? from.type : Length::Type::kCalc,
               .non_negative = from.non_negative || to.non_negative};
  if (from.steps.empty() && to.steps.empty()) {
    mixed.px = Between(from.px, to.px, how);
    mixed.percent = Between(from.percent, to.percent, how);
    if (mixed.type == Length::Type::kCalc && mixed.px == 0) mixed.type = Length::Type::kPercent;
    return mixed;
  }
  std::vector<CalcStep> steps;
  AppendScaled(steps, from, 1 - how.share);
  AppendScaled(steps, to, how.share);
  steps.push_back({.op = CalcStep::Op::kAdd});
  mixed.steps = SharedList<CalcStep>(std::move(steps));
  return mixed;
}

std::optional<LengthPair> Mix(const LengthPair& from, const LengthPair& to, const Mixing& how) {
  const std::optional<Length> x = from.x == to.x ? from.x : Mix(from.x, to.x, how);
  const std::optional<Length> y = from.y == to.y ? from.y : Mix(from.y, to.y, how);
  return x && y ? std::optional(LengthPair{*x, *y}) : std::nullopt;
}

std::optional<LineHeight> Mix(const LineHeight& from, const LineHeight& to, const Mixing& how) {
  if (from.type != to.type) return std::nullopt;
  return LineHeight{from.type, Between(from.value, to.value, how)};
}

std::optional<BackgroundSize> Mix(const BackgroundSize& from, const BackgroundSize& to, const Mixing& how) {
  if (from.type != to.type) return std::nullopt;
  return Mix(from.size, to.size, how).transform([&](const LengthPair& size) { return BackgroundSize{to.type, size}; });
}

// https://drafts.csswg.org/css-grid-2/#track-sizing
std::optional<TrackList> Mix(const TrackList& from, const TrackList& to, const Mixing& how) {
  if (from.tracks.empty() || from.tracks.size() != to.tracks.size() || from.repeat_length > 0 || to.repeat_length > 0)
    return std::nullopt;
  const bool is_past_half = how.share >= 0.5;
  const auto item_at = [](const SharedList<TrackSize>& list, const auto&, size_t i) { return list[i]; };
  TrackList mixed = is_past_half ? to : from;
  mixed.tracks = *MixItems(from.tracks, to.tracks, item_at, [&](const TrackSize& a, const TrackSize& b) {
    TrackSize size = is_past_half ? b : a;
    if (a.is_fit_content != b.is_fit_content) return size;
    size.min = Mix(a.min, b.min, how).value_or(size.min);
    size.max = Mix(a.max, b.max, how).value_or(size.max);
    if (a.flex && b.flex) size.flex = Between(*a.flex, *b.flex, how);
    return size;
  });
  return mixed;
}

std::optional<TransformOrigin> Mix(const TransformOrigin& from, const TransformOrigin& to, const Mixing& how) {
  return TransformOrigin{*Mix(from.position, to.position, how), Between(from.z, to.z, how)};
}

MixedList<Length> Mix(const SharedList<Length>& from, const SharedList<Length>& to, const Mixing& how) {
  return MixRepeatable(from, to, Length::Percent(0), how);
}

MixedList<BackgroundSize> Mix(const SharedList<BackgroundSize>& from, const SharedList<BackgroundSize>& to,
                              const Mixing& how) {
  return MixRepeatable(from, to, BackgroundSize{}, how);
}

// https://drafts.csswg.org/web-animations-1/#animating-shadow-lists
MixedList<Shadow> Mix(const SharedList<Shadow>& from, const SharedList<Shadow>& to, const Mixing& how) {
  const auto item_at = [](const SharedList<Shadow>& list, const SharedList<Shadow>& other, size_t i) {
    return i < list.size() ? list[i] : Shadow{.color = {}, .inset = other[i].inset};
  };
  return MixItems(from, to, item_at, [&](const Shadow& a, const Shadow& b) { return MixShadows(a, b, how); });
}

// https://drafts.fxtf.org/filter-effects/#interpolation-of-filters
MixedList<FilterFunction> Mix(const SharedList<FilterFunction>& from, const SharedList<FilterFunction>& to,
                              const Mixing& how) {
  const auto item_at = [](const auto& list, const auto& other, size_t i) {
    if (i < list.size()) return list[i];
    return FilterFunction{other[i].type, other[i].type >= FilterFunction::Type::kOpacity ? 1.0f : 0.0f, {.color = {}}};
  };
  return MixItems(from, to, item_at, [&](const auto& a, const auto& b) -> std::optional<FilterFunction> {
    if (a.type != b.type || a.type == FilterFunction::Type::kReference) return std::nullopt;
    return FilterFunction{a.type, Between(a.amount, b.amount, how), *MixShadows(a.shadow, b.shadow, how)};
  });
}

// https://drafts.csswg.org/css-shapes-1/#basic-shape-interpolation
MixedList<ClipShape> Mix(const SharedList<ClipShape>& from, const SharedList<ClipShape>& to, const Mixing& how) {
  if (from.empty() || to.empty() || from[0].type >= ClipShape::Type::kPath) return std::nullopt;
  ClipShape shape = from[0];
  if (shape.type != to[0].type || shape.box != to[0].box || shape.lengths.size() != to[0].lengths.size()) {
    return std::nullopt;
  }
  const MixedList<Length> lengths = Mix(shape.lengths, to[0].lengths, how);
  if (!lengths) return std::nullopt;
  shape.lengths = *lengths;
  shape.radii = *MixRepeatable(shape.radii, to[0].radii, LengthPair{}, how);
  return SharedList<ClipShape>({shape});
}

MixedList<BorderImageSide> Mix(const SharedList<BorderImageSide>& from, const SharedList<BorderImageSide>& to,
                               const Mixing& how) {
  if (from.empty() || to.empty()) return std::nullopt;
  const auto item_at = [](const SharedList<BorderImageSide>& list, const auto&, size_t i) { return list[i]; };
  return MixItems(from, to, item_at,
                  [&](const BorderImageSide& a, const BorderImageSide& b) -> std::optional<BorderImageSide> {
                    if (a == b) return a;
                    if (a.is_number != b.is_number || a.fills != b.fills) return std::nullopt;
                    return Mix(a.length, b.length, how).transform([&](const Length& length) {
                      return BorderImageSide{length, a.is_number, a.fills};
                    });
                  });
}

MixedList<TransformStep> Mix(const TransformSteps& from, const TransformSteps& to, const Mixing& how) {
  std::vector<TransformStep> steps;
  for (const TransformOperation& operation :
       InterpolateTransforms(ResolveTransform(from, how.box), ResolveTransform(to, how.box), how.share, how.box)) {
    steps.push_back({.operation = operation});
  }
  return TransformSteps(std::move(steps));
}

}  // namespace bulkhead::css
