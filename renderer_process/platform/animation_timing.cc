#include "renderer_process/platform/animation_timing.h"

#include <cmath>

namespace bulkhead {

TimingSample AnimationTiming::At(std::optional<double> local_time, bool plays_backwards) const {
  using enum AnimationPhase;
  if (!local_time) return {};
  // https://drafts.csswg.org/web-animations-1/#animation-effect-phases-and-states
  const double time = *local_time;
  const double active_duration = ActiveDuration();
  const double start = std::clamp(delay, 0.0, EndTime());
  const double end = std::clamp(delay + active_duration, 0.0, EndTime());
  const AnimationPhase phase = time < start || (plays_backwards && time == start) ? kBefore
                               : time > end || (!plays_backwards && time == end)  ? kAfter
                                                                                  : kActive;
  const bool fills = fill == FillMode::kBoth || fill == (phase == kBefore ? FillMode::kBackwards : FillMode::kForwards);
  if (phase != kActive && !fills) return {.phase = phase};

  // https://drafts.csswg.org/web-animations-1/#core-animation-effect-calculations
  const double active_time = std::clamp(time - delay, 0.0, active_duration);
  const double overall = iteration_start + (duration > 0 ? active_time / duration : phase == kBefore ? 0 : iterations);
  double simple = std::fmod(std::isinf(overall) ? iteration_start : overall, 1);
  double iteration = std::floor(overall);
  // The very end is the end of the last iteration, not the start of one more.
  if (simple == 0 && phase != kBefore && active_time == active_duration && iterations != 0) {
    simple = 1;
    --iteration;
  }
  const bool alternates = direction >= PlaybackDirection::kAlternate && std::fmod(iteration, 2) == 1;
  const bool reversed =
      (direction == PlaybackDirection::kReverse || direction == PlaybackDirection::kAlternateReverse) != alternates;
  return {phase, easing.At(reversed ? 1 - simple : simple, phase == (reversed ? kAfter : kBefore)), iteration};
}

}  // namespace bulkhead
