#include <algorithm>

#include "renderer_process/scheduler/event_loop.h"
#include "tests/fuzz/fuzz.h"
#include "tests/renderer_process/compositor/pixel_test.h"
#include "tests/support/heap.h"

namespace bulkhead::compositor {
namespace {

// Whatever a page holds, it gets a picture, and the GPU process takes its renderer for honest.
class PixelFuzzTest : public PixelTest {
 protected:
  void Draw(const std::string& markup) {
    scale = 0.25;
    EXPECT_EQ(Shoot(markup).width, 100);
    if (token % 16 == 0) testing::CollectGarbage();
  }

  scheduler::EventLoop event_loop_;
};

TEST_F(PixelFuzzTest, Page) {
  testing::Fuzz(
      {.seeds =
           {"<p style='float:left;width:30%;text-align:justify'>a b <i style='padding:2px;direction:rtl'>c<br>d</i>",
            "<div style='display:flex;flex-flow:column wrap;height:9px;gap:1px'><p style='flex:1 1 5%'>a<p>b",
            "<div style='display:grid;grid:repeat(2,1fr)/auto 5px'><p style='grid-area:2/span 3'>a<b></b>",
            "<table border style='border-collapse:collapse'><col span=2><tr><td rowspan=2>a<td width=9%>b<tr><td>",
            "<ol style='columns:2'><li>a<li style='position:sticky;top:1px;overflow:scroll'><input><select>",
            "<b style='transform:perspective(9px) rotateY(9deg);filter:blur(1px);border-radius:9%;outline:dotted'>"},
       .run = [this](std::string_view markup) { Draw(std::string(markup)); },
       .quick_runs = 40});
}

TEST_F(PixelFuzzTest, SvgPath) {
  const auto draw = [this](std::string_view bytes) {
    std::string data(bytes);
    std::ranges::replace(data, '"', ' ');
    Draw(
        "<svg><marker id=m orient=auto><path d='M0 0h2v2z' /></marker><path stroke=red stroke-dasharray=9 "
        "marker-mid=url(#m) d=\"" +
        data + "\" />");
  };
  testing::Fuzz(
      {.seeds = {"M1 2L30,4h5v-6.5.5Z", "m1 1c1 2 3 4 5 6s7 8 9 1e1q1 2 3 4t5 6z", "M9 9A5 3 30 1 0 20 20a1 1 0 015 5"},
       .run = draw,
       .quick_runs = 40});
}

}  // namespace
}  // namespace bulkhead::compositor
