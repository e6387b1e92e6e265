// What the compositor needs to move and fade a box without the main thread, and without painting it again.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/graphics/filter.h"
#include "base/time.h"
#include "renderer_process/platform/animation_timing.h"
#include "renderer_process/platform/transform_operation.h"

namespace bulkhead::paint {

// A running animation of one property, complete enough for another thread to play it.
template <typename Value>
struct Curve {
  TimingSample SampleAt(TimeTicks now) const {
    return timing.At(local_time + InMilliseconds(now - sampled_at) * playback_rate, playback_rate < 0);
  }
  bool HasEndedAt(TimeTicks now) const {
    return SampleAt(now).phase == (playback_rate < 0 ? AnimationPhase::kBefore : AnimationPhase::kAfter);
  }

  AnimationTiming timing;
  TimeTicks sampled_at;
  double local_time = 0;  // As it was at `sampled_at`.
  double playback_rate = 1;
  std::vector<Keyframe<Value>> keyframes;
  Value underlying;  // The value while the animation is not in effect.
};

template <typename Value>
struct Animated {
  Value painted = {};
  std::optional<Curve<Value>> curve = {};
};

enum class CompositingReason : uint8_t {
  // Only the GPU process can draw these.
  kTransform3d,
  kPreserve3d,
  kBackFace,
  kBackdropFilter,
  // These only save work.
  kTransformAnimation,
  kOpacityAnimation,
  kWillChange,
  kFixedPosition,
};

struct Compositing {
  // At `now`, or else as the main thread painted it.
  Matrix4 TransformAt(std::optional<TimeTicks> now) const;
  float OpacityAt(std::optional<TimeTicks> now) const;
  bool IsAnimatingAt(TimeTicks now) const;
  // Whether it can be somewhere else before the next paint.
  bool Moves() const;
  // The most that it is enlarged, now or at any keyframe.
  float LargestScale() const;

  CompositingReason reason = CompositingReason::kWillChange;
  uintptr_t id = 0;       // The same from one paint to the next, so that its tiles can be kept.
  std::string name = {};  // Such as "div#menu".

  // Its transform is `outer`, then `translate`, `rotate`, `scale` and `transform`, and then `inner`.
  Matrix4 outer = {};
  std::array<Animated<TransformList>, 4> transforms = {};
  Matrix4 inner = {};
  SizeF box = {};
  Animated<float> opacity = {1};

  bool preserves_3d = false;
  bool hides_back_face = false;
  bool is_fixed = false;  // It stays put when the compositor scrolls the viewport.
  // If there are any, its items are only the shape in which what lies behind it is filtered.
  Filters backdrop_filters = {};
};

}  // namespace bulkhead::paint
