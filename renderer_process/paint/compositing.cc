#include "renderer_process/paint/compositing.h"

#include <algorithm>
#include <cmath>

namespace bulkhead::paint {
namespace {

template <typename Value>
Value AnimatedValueAt(const Animated<Value>& animated, std::optional<TimeTicks> now, const auto& mix) {
  if (!animated.curve || !now) return animated.painted;
  const std::optional<double> progress = animated.curve->SampleAt(*now).progress;
  return progress ? SampleKeyframes(animated.curve->keyframes, *progress, mix) : animated.curve->underlying;
}

float ScaleOfMatrix(const Matrix4& m) {
  return std::max(std::hypot(m.At(0, 0), m.At(1, 0), m.At(2, 0)), std::hypot(m.At(0, 1), m.At(1, 1), m.At(2, 1)));
}

}  // namespace

Matrix4 Compositing::TransformAt(std::optional<TimeTicks> now) const {
  const auto mix = [this](const TransformList& from, const TransformList& to, double share) {
    return InterpolateTransforms(from, to, share, box);
  };
  Matrix4 product = outer;
  for (const Animated<TransformList>& part : transforms) {
    if (part.curve || !part.painted.empty()) product = product * MatrixOf(AnimatedValueAt(part, now, mix), box);
  }
  return product * inner;
}

float Compositing::OpacityAt(std::optional<TimeTicks> now) const {
  const auto mix = [](float from, float to, double share) { return static_cast<float>(std::lerp(from, to, share)); };
  return std::clamp(AnimatedValueAt(opacity, now, mix), 0.0f, 1.0f);
}

bool Compositing::IsAnimatingAt(TimeTicks now) const {
  const auto runs = [now](const auto& animated) { return animated.curve && !animated.curve->HasEndedAt(now); };
  return runs(opacity) || std::ranges::any_of(transforms, runs);
}

bool Compositing::Moves() const {
  return is_fixed || std::ranges::any_of(transforms, [](const auto& part) { return part.curve.has_value(); });
}

float Compositing::LargestScale() const {
  float product = 1;
  for (const auto& [painted, curve] : transforms) {
    float largest = curve ? 0 : ScaleOfMatrix(MatrixOf(painted, box));
    for (size_t i = 0; curve && i < curve->keyframes.size(); ++i) {
      largest = std::max(largest, ScaleOfMatrix(MatrixOf(curve->keyframes[i].value, box)));
    }
    product *= largest;
  }
  return product;
}

}  // namespace bulkhead::paint
