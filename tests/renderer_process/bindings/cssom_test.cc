#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::bindings {
namespace {

using CssomBindingsTest = testing::ScriptTest;

TEST_F(CssomBindingsTest, EachPropertyIsAnAttributeOfStyle) {
  Load("<p id=p>");
  EXPECT_EQ(
      Run("p.style.marginTop = '1px'; p.style['background-color'] = 'red'; log(p.getAttribute('style'), [...p.style])"),
      "margin-top: 1px; background-color: red; ['margin-top', 'background-color']");
  EXPECT_EQ(Run("p.style = 'color: blue; top: 0'; p.style.top = null; log(p.style.cssText, p.style === p.style)"),
            "color: blue; true");
}

TEST_F(CssomBindingsTest, ComputedStyleIsReadOnly) {
  Load("<p id=p style='color: blue'>");
  EXPECT_EQ(Eval("getComputedStyle(p).color, getComputedStyle(p, null).display"), "rgb(0, 0, 255) block");
  EXPECT_EQ(Thrown("getComputedStyle(p).color = 'red'"), "NoModificationAllowedError");
}

TEST_F(CssomBindingsTest, RectanglesHaveEdgesAndJson) {
  EXPECT_EQ(Eval("JSON.stringify(DOMRect.fromRect({ x: 5, width: -2 }))"),
            R"({"x":5,"y":0,"width":-2,"height":0,"top":0,"right":5,"bottom":0,"left":3})");
}

}  // namespace
}  // namespace bulkhead::bindings
