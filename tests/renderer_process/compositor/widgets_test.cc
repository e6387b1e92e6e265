#include "tests/renderer_process/compositor/pixel_test.h"

namespace bulkhead::compositor {
namespace {

using ::testing::ElementsAre;
using WidgetsTest = PixelTest;

TEST_F(WidgetsTest, ASliderShowsThePartsThatThePageHasStyled) {
  EXPECT_THAT(ColorsAt(R"(<style>
      input { appearance: none; display: block; margin: 0; width: 120px; height: 20px }
      ::-webkit-slider-runnable-track { height: 4px; background: blue }
      ::-webkit-slider-thumb { appearance: none; width: 20px; height: 20px; margin-top: -8px; background: red }
      </style><input type=range value=30>)",
                       {{29, 9}, {29, 1}, {30, 0}, {49, 19}, {50, 9}}),
              ElementsAre(kBlue, kWhite, kRed, kRed, kBlue));
}

TEST_F(WidgetsTest, SoDoesAProgressBar) {
  EXPECT_THAT(ColorsAt(R"(<style>
      progress { appearance: none; display: block }
      ::-webkit-progress-bar { background: blue } ::-webkit-progress-value { background: red }
      </style><progress value=0.3></progress>)",
                       {{29, 0}, {30, 9}}),
              ElementsAre(kRed, kBlue));
}

TEST_F(WidgetsTest, ADarkSchemeHasDarkControls) {
  EXPECT_THAT(
      ColorsAt(R"(<style>select, input { color-scheme: dark; display: block; margin: 0; width: 40px; height: 40px }
      </style><select></select><input type=checkbox>)",
               {{9, 4}, {20, 60}}),
      ElementsAre(0x3b3b3b, 0x3b3b3b));
}

}  // namespace
}  // namespace bulkhead::compositor
