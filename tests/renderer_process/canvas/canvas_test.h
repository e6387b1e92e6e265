#pragma once

#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/text/font_cache.h"
#include "tests/renderer_process/bindings/script_test.h"
#include "tests/renderer_process/text/square_fonts.h"

namespace bulkhead::testing {

struct WithSquareFonts {
  SquareFonts source;
  text::FontCache cache{source};
};

// Its scripts have `c`, the context of a 20 by 20 canvas, and `at(x, y, ...)`, which prints pixels.
class CanvasTest : private WithSquareFonts, public ScriptTest {
 protected:
  void SetUp() override {
    layout::LayoutEngine::From(page_.Window().GetDocument()).SetViewport({800, 600});
    Run(R"(var fresh = () => Object.assign(document.createElement('canvas'), {width: 20, height: 20}).getContext('2d'), c = fresh();
           var names = {'0,0,0,0': 'clear', '0,0,0,255': 'black', '255,0,0,255': 'red', '0,255,0,255': 'lime', '0,0,255,255': 'blue'};
           var pixel = (x, y) => (text => names[text] ?? text)(c.getImageData(x, y, 1, 1).data.join());
           var at = (...xy) => log(xy.flatMap((x, i) => i % 2 ? [] : pixel(x, xy[i + 1])).join(' '));)");
  }
};

}  // namespace bulkhead::testing
