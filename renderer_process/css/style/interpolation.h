// The value that lies `share` of the way from one computed value to another. A property can be interpolated if there is
// a Mix() for the type of its value, and two values can if that gives a result.
// https://drafts.csswg.org/css-values-4/#combining-values
#pragma once

#include <concepts>
#include <optional>

#include "renderer_process/css/style/effect_values.h"
#include "renderer_process/css/style/grid_values.h"

namespace bulkhead::css {

struct Mixing {
  double share;  // Easing may take it outside 0 to 1.
  Color current_color = {};
  SizeF box = {};
  bool is_non_negative = false;
};

std::optional<float> MixNumbers(float from, float to, const Mixing& how);
// These are templates so that no other type converts to a number.
template <std::same_as<float> T>
std::optional<T> Mix(T from, T to, const Mixing& how) {
  return MixNumbers(from, to, how);
}
template <std::same_as<int> T>
std::optional<T> Mix(T from, T to, const Mixing& how) {
  return static_cast<int>(std::clamp(std::floor(from + (double{1} * to - from) * how.share + 0.5), -2e9, 2e9));
}
template <typename T>
auto Mix(const std::optional<T>& from, const std::optional<T>& to, const Mixing& how)
    -> std::optional<decltype(Mix(*from, *to, how))> {
  if (!from || !to) return std::nullopt;
  return Mix(*from, *to, how);
}

std::optional<Color> Mix(Color from, Color to, const Mixing& how);
std::optional<StyleColor> Mix(const StyleColor& from, const StyleColor& to, const Mixing& how);
std::optional<Visibility> Mix(Visibility from, Visibility to, const Mixing& how);
std::optional<Length> Mix(const Length& from, const Length& to, const Mixing& how);
std::optional<LengthPair> Mix(const LengthPair& from, const LengthPair& to, const Mixing& how);
std::optional<LineHeight> Mix(const LineHeight& from, const LineHeight& to, const Mixing& how);
std::optional<BackgroundSize> Mix(const BackgroundSize& from, const BackgroundSize& to, const Mixing& how);
std::optional<TrackList> Mix(const TrackList& from, const TrackList& to, const Mixing& how);
std::optional<TransformOrigin> Mix(const TransformOrigin& from, const TransformOrigin& to, const Mixing& how);

template <typename T>
using MixedList = std::optional<SharedList<T>>;
MixedList<Length> Mix(const SharedList<Length>& from, const SharedList<Length>& to, const Mixing& how);
MixedList<BackgroundSize> Mix(const SharedList<BackgroundSize>& from, const SharedList<BackgroundSize>& to,
                              const Mixing& how);
MixedList<Shadow> Mix(const SharedList<Shadow>& from, const SharedList<Shadow>& to, const Mixing& how);
MixedList<FilterFunction> Mix(const SharedList<FilterFunction>& from, const SharedList<FilterFunction>& to,
                              const Mixing& how);
MixedList<ClipShape> Mix(const SharedList<ClipShape>& from, const SharedList<ClipShape>& to, const Mixing& how);
MixedList<BorderImageSide> Mix(const SharedList<BorderImageSide>& from, const SharedList<BorderImageSide>& to,
                               const Mixing& how);
MixedList<TransformStep> Mix(const TransformSteps& from, const TransformSteps& to, const Mixing& how);

}  // namespace bulkhead::css
