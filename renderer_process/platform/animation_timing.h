// The timing model: from a moment to how far an effect has come. It is plain arithmetic, which the main thread and the
// compositor thread both run. Times are in milliseconds. https://drafts.csswg.org/web-animations-1/#timing-model
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "renderer_process/platform/easing.h"

namespace bulkhead {

enum class FillMode : uint8_t { kNone, kForwards, kBackwards, kBoth, kAuto };
enum class PlaybackDirection : uint8_t { kNormal, kReverse, kAlternate, kAlternateReverse };
enum class AnimationPhase : uint8_t { kIdle, kBefore, kActive, kAfter };

struct TimingSample {
  AnimationPhase phase = AnimationPhase::kIdle;
  std::optional<double> progress = {};  // Through one iteration, after direction and easing. Absent if not in effect.
  double iteration = 0;
};

struct AnimationTiming {
  bool operator==(const AnimationTiming&) const = default;
  double ActiveDuration() const { return duration == 0 || iterations == 0 ? 0 : duration * iterations; }
  double EndTime() const { return std::max(delay + ActiveDuration() + end_delay, 0.0); }
  TimingSample At(std::optional<double> local_time, bool plays_backwards) const;

  double delay = 0;
  double end_delay = 0;
  double iteration_start = 0;
  double iterations = 1;
  double duration = 0;
  FillMode fill = FillMode::kAuto;
  PlaybackDirection direction = PlaybackDirection::kNormal;
  Easing easing = {};
};

template <typename Value>
struct Keyframe {
  double offset;
  Easing easing;  // From here to the next one.
  Value value;
};

// The value at `progress`, as `mix(from, to, share)` gives it. The keyframes are in order, and run from 0 to 1.
// https://drafts.csswg.org/web-animations-1/#the-effect-value-of-a-keyframe-animation-effect
template <typename Value>
auto SampleKeyframes(const std::vector<Keyframe<Value>>& keyframes, double progress, const auto& mix) {
  const auto to =
      std::ranges::upper_bound(keyframes.begin() + 1, keyframes.end() - 1, progress, {}, &Keyframe<Value>::offset);
  const Keyframe<Value>& from = to[-1];
  if (from.offset == to->offset) return mix(from.value, to->value, progress < from.offset ? 0.0 : 1.0);
  return mix(from.value, to->value, from.easing.At((progress - from.offset) / (to->offset - from.offset)));
}

}  // namespace bulkhead
