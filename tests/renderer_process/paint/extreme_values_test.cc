#include <array>
#include <cmath>
#include <random>

#include "renderer_process/paint/paint_document.h"
#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::paint {
namespace {

using ExtremeValuesTest = testing::PageTest;

std::string RandomMarkup(std::mt19937& random) {
  static constexpr std::array kTags = {"div",
                                       "span",
                                       "p",
                                       "li",
                                       "table><tr><td colspan=1000",
                                       "td rowspan=0",
                                       "tr",
                                       "col span=1000",
                                       "caption",
                                       "input size=4000000000",
                                       "textarea rows=4000000000></textarea",
                                       "canvas width=0></canvas",
                                       "br clear=all",
                                       "ol start=2147483647",
                                       "fieldset><legend",
                                       "/div",
                                       "/span",
                                       "/table",
                                       "img alt=a",
                                       "select><option>a</select"};
  static constexpr std::array kValues = {"0", "1e30px", "-1e30px", "0.001px", "1e30%", "-50%", "100%", "7px"};
  static constexpr std::array kLengths = {"width:@",
                                          "height:@",
                                          "margin:@",
                                          "padding:@",
                                          "inset:@",
                                          "font-size:@",
                                          "line-height:@",
                                          "border:@ dashed",
                                          "border-radius:@",
                                          "text-indent:@",
                                          "letter-spacing:@",
                                          "vertical-align:@",
                                          "border-spacing:@",
                                          "gap:@",
                                          "flex:1e30 1e30 @",
                                          "tab-size:@",
                                          "outline:@ dotted",
                                          "box-shadow:1px 1px @",
                                          "text-decoration:underline wavy @",
                                          "background:repeating-radial-gradient(red,blue @)",
                                          "background:linear-gradient(red,blue) 0/@ 1px space",
                                          "transform:translate(@) scale(1e30)"};
  static constexpr std::array kKeywords = {"float:left",
                                           "position:absolute",
                                           "position:sticky",
                                           "display:flex",
                                           "display:inline-block",
                                           "display:table-row",
                                           "overflow:hidden;text-overflow:ellipsis",
                                           "white-space:pre-wrap",
                                           "overflow-wrap:anywhere",
                                           "direction:rtl",
                                           "text-align:justify",
                                           "border-collapse:collapse",
                                           "table-layout:fixed",
                                           "transform:scale(0)",
                                           "color:red"};
  const auto pick = [&](const auto& list) { return std::string(list[random() % list.size()]); };
  std::string markup;
  for (int count = 0; count < 25; ++count) {
    std::string length = pick(kLengths);
    length.replace(length.find('@'), 1, pick(kValues));
    std::string tag = pick(kTags);
    tag.insert(std::min(tag.find('>'), tag.size()), " style='" + length + ";" + pick(kKeywords) + "'");
    markup += "<" + tag + ">" + (random() % 2 == 0 ? "aa\tb 中א " : "");
  }
  return markup;
}

TEST_F(ExtremeValuesTest, LayoutAndPaintEndAndGiveFiniteBounds) {
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    const std::string markup = RandomMarkup(random);
    Load(markup, seed % 2 == 0 ? "" : "<!doctype html>");
    const PaintedDocument painted = PaintDocument(*document_);
    for (const DisplayItem& item : painted.content->items) {
      ASSERT_TRUE(std::isfinite(item.bounds.Right() + item.bounds.Bottom())) << markup;
    }
    EXPECT_NE(layout::ElementFromPoint(*document_, 5, 5), nullptr);
  }
}

}  // namespace
}  // namespace bulkhead::paint
