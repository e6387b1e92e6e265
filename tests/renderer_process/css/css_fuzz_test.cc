#include "base/ascii.h"
#include "renderer_process/css/cssom/css_style_sheet.h"
#include "tests/fuzz/fuzz.h"
#include "tests/renderer_process/css/styled_page.h"
#include "tests/support/heap.h"

namespace bulkhead::css {
namespace {

class CssFuzzTest : public StyledPage {
 protected:
  // The text is taken as a sheet, a declaration block, a selector and a condition, and all that comes of it is read.
  void RunCss(std::string_view bytes) {
    const DomString text = Text(bytes);
    Load("<style></style><p id=a class=b lang=en><a href=c>d</a><input checked><i></i>");
    Find("style").SetTextContent(text);
    Serve();
    const CssRuleList& rules = **SheetOf(Find("style"))->Rules();
    for (uint32_t i = 0; i < rules.Length(); ++i) rules.Item(i)->CssText();
    EXPECT_TRUE(InlineStyle(Find("i")).SetCssText(text));
    InlineStyle(Find("i")).CssText();
    StyleDeclaration& computed = GetComputedStyle(Find(bytes.size() % 2 ? "p" : "i"), std::nullopt);
    ASSERT_GT(computed.Length(), 100U);
    for (uint32_t i = 0; i < computed.Length(); ++i) computed.GetPropertyValue(computed.Item(i));
    std::ignore = QuerySelector(*document, text);
    Supports(text, std::nullopt);
    Serve();
    requested.clear();
    changes.clear();
    warnings.clear();
    if (bytes.size() % 16 == 0) testing::CollectGarbage();
  }
};

TEST_F(CssFuzzTest, Css) {
  constexpr std::string_view kSeeds = R"css(
@import url(a) layer(b) supports(top: 0) print; @namespace s 'x'; @layer a, b.c; @layer a { p { top: 1Q } }
p#a.b[lang|=en i]:not(:has(> a:link), :nth-child(2n+1 of *|*)) ~ *::before { content: 'a\41' counter(c) }
@media (1px < width <= 9em) and (not (hover)) { p { & > a, i & { color: oklch(from red l c h / 5%) } } }
--a: {b} var(--c, 1px); width: calc(min(1px, 2%) * sin(3deg) + var(--d, 1em)); font: bold 1em/2 'a', serif
grid: [a] 'b c' 1fr / repeat(auto-fill, minmax(1px, 2fr)); transform: rotate3d(1, 2, 3, 4turn) scale(2)
p { background: radial-gradient(at top, #123, color-mix(in hsl, red 5%, blue) 2px) 0 0 / cover, url(a) }
@property --p { syntax: '<length>+'; inherits: false; initial-value: 1px } @keyframes k { 5%, to { --p: 2px } }
@font-face { font-family: a; src: url(b) format(woff2); unicode-range: U+4?? } @scope (p) to (a) { i { all: revert } }
@container a (width > 1px) { p { transition: top 1s steps(2, end); clip-path: polygon(0 0, 1px 2%) } })css";
  const std::vector<std::string_view> seeds = Split(kSeeds, '\n');
  testing::Fuzz({.seeds = {seeds.begin(), seeds.end()},
                 .run = [this](std::string_view bytes) { RunCss(bytes); },
                 .quick_runs = 60});
}

}  // namespace
}  // namespace bulkhead::css
