#include "renderer_process/platform/animation_timing.h"

#include <gtest/gtest.h>

#include <cmath>

namespace bulkhead {
namespace {

TEST(EasingTest, CurvesStepsAndPolylines) {
  EXPECT_NEAR(Easing::Ease().At(0.5), 0.8024, 1e-4);
  EXPECT_LT(Easing::CubicBezier(0.5, -1, 0.5, 2).At(0.1), 0);
  const Easing steps{Easing::Type::kSteps, Easing::Jump::kStart, 4};
  EXPECT_EQ(steps.At(0), 0.25);
  EXPECT_EQ(steps.At(0, true), 0);
  EXPECT_EQ(steps.At(1), 1);
  EXPECT_EQ((Easing{Easing::Type::kSteps, Easing::Jump::kNone, 3}.At(0.5)), 0.5);
  EXPECT_EQ((Easing{.points = {{0, 0}, {0.25, 1}, {1, 0}}}.At(0.625)), 0.5);
}

TEST(AnimationTimingTest, FillSaysWhetherItIsInEffectOutsideItsActivePhase) {
  AnimationTiming timing{.delay = 100, .duration = 200};
  EXPECT_EQ(timing.At(std::nullopt, false).phase, AnimationPhase::kIdle);
  EXPECT_FALSE(timing.At(99, false).progress);
  EXPECT_EQ(timing.At(150, false).progress, 0.25);
  EXPECT_FALSE(timing.At(300, false).progress);
  EXPECT_EQ(timing.At(300, true).progress, 1);
  timing.fill = FillMode::kBoth;
  EXPECT_EQ(timing.At(0, false).progress, 0);
  EXPECT_EQ(timing.At(999, false).progress, 1);
}

TEST(AnimationTimingTest, IterationsAlternateAndMayEndPartWay) {
  const AnimationTiming timing{
      .iterations = 1.25, .duration = 100, .fill = FillMode::kForwards, .direction = PlaybackDirection::kAlternate};
  EXPECT_EQ(timing.At(999, false).progress, 0.75);
  EXPECT_EQ(timing.At(999, false).iteration, 1);
  EXPECT_EQ((AnimationTiming{.iterations = HUGE_VAL, .fill = FillMode::kBoth}.At(1, false).progress), 1);
}

}  // namespace
}  // namespace bulkhead
