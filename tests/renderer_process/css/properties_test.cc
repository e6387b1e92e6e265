#include "renderer_process/css/properties/property.h"
#include "renderer_process/css/sheets/supports.h"
#include "tests/renderer_process/css/styled_page.h"

namespace bulkhead::css {
namespace {

class PropertiesTest : public StyledPage {
 protected:
  // Each row is a declaration, and the computed value of its own property or of the one that is named third.
  void ExpectValues(const std::vector<std::vector<std::string>>& rows) {
    for (const std::vector<std::string>& row : rows) {
      const std::string property = row.size() > 2 ? row[2] : row[0].substr(0, row[0].find(':'));
      EXPECT_EQ(ValueOf(row[0], property), row[1]) << row[0];
    }
  }
};

TEST_F(PropertiesTest, EveryComputedValueParsesBackToItself) {
  Load("<div></div><p></p>");
  for (const Property& property : Properties()) {
    if (property.name == "all") continue;
    const std::string value = Computed("div", property.name);
    EXPECT_TRUE(SupportsDeclaration(property.name, value)) << property.name << ": " << value;
    Find("p").SetAttributeValue("style"_name, Text(std::string(property.name) + ":" + value));
    EXPECT_EQ(Computed("p", property.name), value) << property.name;
  }
}

TEST_F(PropertiesTest, Units) {
  ExpectValues({{"width: 1in", "96px"},
                {"width: 2.54CM", "96px"},
                {"width: 12pt", "16px"},
                {"width: 2em", "32px"},
                {"width: 2rem; font-size: 50px", "32px"},
                {"width: 10vw", "80px"},
                {"width: 10dvh", "60px"},
                {"width: 10vmin", "60px"},
                {"width: 2ex", "8px"},
                {"width: 2ch", "24px"},
                {"width: 2lh; line-height: 2", "64px"},
                {"width: 50%", "50%"},
                {"width: 0", "0px"}});
}

TEST_F(PropertiesTest, MathFunctions) {
  ExpectValues({{"width: calc(1px + 2px * 3)", "7px"},
                {"width: calc((1em - 6px) / 2)", "5px"},
                {"width: calc(100% - 2 * 1em)", "calc(100% - 32px)"},
                {"width: calc(1px - 5px)", "0px"},
                {"width: clamp(10px, 50vw, 100px)", "100px"},
                {"width: min(50%, 10px)", "min(50%, 10px)"},
                {"opacity: calc(1 / 4)", "0.25"},
                {"z-index: calc(2.5)", "3"},
                {"margin-top: calc(NaN * 1px)", "0px"},
                {"opacity: calc(4px / 1em)", "0.25"}});
  ValueOf("width: calc(2 * min(50%, 100px) - 10px)", "width");
  const Length& width = StyleOf(Find("div"))->width;
  EXPECT_EQ(width.Resolve(100), 90);
  EXPECT_EQ(width.Resolve(1000), 190);
  EXPECT_EQ(width.Resolve(2), 0);
}

TEST_F(PropertiesTest, InvalidValuesAreRefused) {
  for (const auto& [name, value] :
       std::vector<std::pair<std::string, std::string>>{{"width", "10"},
                                                        {"width", "-1px"},
                                                        {"width", "1px 2px"},
                                                        {"width", "1foo"},
                                                        {"width", ""},
                                                        {"width", "calc(1px+2px)"},
                                                        {"width", "calc(1px * 2px)"},
                                                        {"width", "calc(1px + 2)"},
                                                        {"z-index", "1.5"},
                                                        {"color", "rgb(1, 2%, 3)"},
                                                        {"color", "#12345"},
                                                        {"color", "ff0000"},
                                                        {"margin", "1px 2px 3px 4px 5px"},
                                                        {"margin", "1px inherit"},
                                                        {"border", "solid solid"},
                                                        {"font", "12px"},
                                                        {"font", "bold serif"},
                                                        {"background", "red, blue"},
                                                        {"background", "red,"},
                                                        {"list-style", "none none none"},
                                                        {"flex", "1 2 3 4"},
                                                        {"display", "gird"},
                                                        {"transform", "rotate(10)"},
                                                        {"content", "bogus"},
                                                        {"color", "var(x)"},
                                                        {"background-image", "linear-gradient(to top top, red, blue)"},
                                                        {"border-style", "auto"}}) {
    EXPECT_FALSE(SupportsDeclaration(name, value)) << name << ": " << value;
  }
}

TEST_F(PropertiesTest, Colors) {
  ExpectValues({{"color: #0f08", "rgba(0, 255, 0, 0.533)"},
                {"color: rgb(50% 0 300 / .5)", "rgba(128, 0, 255, 0.5)"},
                {"color: hsl(120deg, 100%, 25%)", "rgb(0, 128, 0)"},
                {"color: Canvas", "rgb(255, 255, 255)"},
                {"color: oklch(0.62796 0.25768 29.23)", "rgb(255, 0, 0)"},
                {"color: lab(46.2775 -47.5621 48.5837)", "rgb(0, 128, 0)"},
                {"color: color(display-p3 0.4584 0.9853 0.2983)", "rgb(0, 255, 0)"},
                {"color: color-mix(in srgb, red 25%, blue)", "rgb(64, 0, 191)"},
                {"color: color-mix(in oklab, red 40%, transparent)", "rgba(255, 0, 0, 0.4)"},
                {"color: color-mix(in lch, teal, teal)", "rgb(0, 128, 128)"},
                {"color: color-mix(in srgb, rgb(none 0 0), red)", "rgb(255, 0, 0)"},
                {"color: light-dark(red, blue)", "rgb(255, 0, 0)"},
                {"border-top-color: currentColor; color: blue", "rgb(0, 0, 255)"}});
}

TEST_F(PropertiesTest, Shorthands) {
  ExpectValues({{"margin: 1px 2px 3px", "2px", "margin-left"},
                {"padding: 1px 2px 1px 2px", "1px 2px"},
                {"border: red 2.7px dashed", "2px dashed rgb(255, 0, 0)"},
                {"border: 5px", "0px", "border-left-width"},
                {"border-radius: 1px 2px / 3px", "2px 3px", "border-top-right-radius"},
                {"overflow: hidden visible", "hidden auto"},
                {"flex: 2", "2 1 0%"},
                {"flex: none", "0 0 auto"},
                {"flex: 10px 2 3", "2 3 10px"},
                {"flex: 1 1 0", "1 1 0px"},
                {"font: italic bold 12px/2 Times  New Roman, 'serif', SERIF",
                 "italic 700 12px / 24px \"Times New Roman\", \"serif\", serif"},
                {"line-height: 3; font: 50% serif", "normal"},
                {"list-style: none", "none", "list-style-type"},
                {"list-style: none inside square", "inside none square"},
                {"text-decoration: red underline wavy", "wavy", "text-decoration-style"},
                {"-webkit-box-sizing: border-box", "border-box", "box-sizing"},
                {"word-wrap: break-word", "break-word", "overflow-wrap"},
                {"color: red; all: initial", "inline", "display"}});
}

TEST_F(PropertiesTest, Backgrounds) {
  ExpectValues(
      {{"background-image: -webkit-linear-gradient(left, red, blue)",
        "linear-gradient(90deg, rgb(255, 0, 0), rgb(0, 0, 255))"},
       {"background-position: top", "50% 0%"},
       {"background-position: bottom left", "0% 100%"},
       {"background-position: 10px top", "10px 0%"},
       {"background-position: left 10px", "0% 10px"},
       {"background-position: center right", "100% 50%"},
       {"background-position: bottom 5px right 10%", "90% calc(100% - 5px)"},
       {"background: url(a.png) 1px 2px / cover repeat-x content-box red",
        "url(\"http://site.test/dir/a.png\") 1px 2px / cover repeat-x scroll content-box content-box rgb(255, 0, 0)"},
       {"background: none no-repeat, none blue", "no-repeat, repeat", "background-repeat"},
       {"background-image: linear-gradient(to right top, red, blue 10% 20%)",
        "linear-gradient(to right top, rgb(255, 0, 0), rgb(0, 0, 255) 10%, rgb(0, 0, 255) 20%)"},
       {"background-image: repeating-radial-gradient(circle closest-side at 0 0, red, blue)",
        "repeating-radial-gradient(circle closest-side at 0px 0px, rgb(255, 0, 0), rgb(0, 0, 255))"}});
}

TEST_F(PropertiesTest, OtherValues) {
  ExpectValues({{"box-shadow: inset 1px 2px red, 0 0 3px 4px",
                 "rgb(255, 0, 0) 1px 2px 0px 0px inset, rgb(0, 0, 0) 0px 0px 3px 4px"},
                {"transform: translate(10px) rotate(90deg) scale(2)", "matrix(0, 2, -2, 0, 10, 0)"},
                {"clip: rect(1px auto 3px 0)", "rect(1px, auto, 3px, 0px)"},
                {"aspect-ratio: 16/9", "16 / 9"},
                {"content: 'a' attr(x) counters(n, '.', lower-roman) open-quote",
                 "\"a\" attr(x) counters(n, \".\", lower-roman) open-quote"},
                {"counter-increment: a b 3", "a 1 b 3"},
                {"display: inline flex", "inline-flex"},
                {"font-weight: bolder", "700"},
                {"display: inline-table; float: left", "table"},
                {"float: left; position: absolute", "none"},
                {"margin-inline-start: 5px; direction: rtl", "5px", "margin-right"},
                {"margin-inline: 5px; margin-left: 1px", "1px", "margin-left"}});
}

TEST_F(PropertiesTest, MonospaceIsSmallerUnlessASizeIsAbsolute) {
  Load(
      "<pre><span style='font-family: serif'></span></pre><h1><code></code></h1><p style='font-size: "
      "20px'><tt></tt></p>"
      "<kbd style='font-family: monospace, monospace'></kbd><samp style='font-size: large'></samp>");
  EXPECT_EQ(Computed("pre", "font-size"), "13px");
  EXPECT_EQ(Computed("span", "font-size"), "16px");
  EXPECT_EQ(Computed("code", "font-size"), "26px");
  EXPECT_EQ(Computed("tt", "font-size"), "20px");
  EXPECT_EQ(Computed("kbd", "font-size"), "16px");
  EXPECT_EQ(Computed("samp", "font-size"), "16px");
}

TEST_F(PropertiesTest, QuirksModeTakesBareNumbersAndColorsWhereTheStandardSays) {
  document->SetMode(dom::QuirksMode::kQuirks);
  ExpectValues({{"width: 10", "10px"},
                {"margin: 1 2", "1px 2px"},
                {"color: ff0000", "rgb(255, 0, 0)"},
                {"color: 00ff00", "rgb(0, 255, 0)"},
                {"line-height: 2", "32px"},
                {"border-radius: 4", "0px"},
                {"background: ff0000", "rgba(0, 0, 0, 0)", "background-color"}});
}

TEST_F(PropertiesTest, DeepNestingIsRefusedWithoutRecursing) {
  std::string deep;
  for (int i = 0; i < 100000; ++i) deep += "calc(";
  EXPECT_FALSE(SupportsDeclaration("width", deep + "1px"));
  EXPECT_FALSE(SupportsDeclaration("--x", deep));
}

TEST_F(PropertiesTest, MathFunctionsAndEnvironmentVariables) {
  const std::pair<std::string, std::string> cases[] = {
      {"mod(-18px, 5px)", "2px"},
      {"rem(-18px, 5px)", "-3px"},
      {"round(up, 11px, 10px)", "20px"},
      {"calc(round(2.5) * sign(-2em) * 1px)", "-3px"},
      {"calc(cos(60deg) * pow(2, 3) * sqrt(4) * log(8, 2) * 1px)", "24px"},
      {"calc(atan2(1px, 1px) / 1deg * hypot(3px, 4px))", "225px"},
      {"round(11px)", "auto"},
      {"sqrt(4px)", "auto"},
      {"calc(infinity * 1px)", "3.35544e+07px"},
      {"calc(1px + env(safe-area-inset-top, 9px))", "1px"},
      {"env(unknown, 9px)", "9px"},
      {"env(unknown)", "auto"},
  };
  for (const auto& [value, computed] : cases) EXPECT_EQ(ValueOf("top: " + value, "top"), computed) << value;
}

TEST_F(PropertiesTest, RelativeColorsAndHuePaths) {
  const std::pair<std::string, std::string> cases[] = {
      {"rgb(from #10203080 b g r)", "rgba(48, 32, 16, 0.5)"},
      {"rgb(from red calc(r / 5) 0 0 / calc(alpha / 2))", "rgba(51, 0, 0, 0.5)"},
      {"hsl(from #ff8000 calc(h + 180) s l)", "rgb(0, 127, 255)"},
      {"hwb(from #336699 h w b)", "rgb(51, 102, 153)"},
      {"oklch(from #336699 l c h)", "rgb(51, 102, 153)"},
      {"color(from #336699 xyz x y z)", "rgb(51, 102, 153)"},
      {"rgb(from red h s l)", "rgb(0, 0, 0)"},
      {"rgb(from red r, g, b)", "rgb(0, 0, 0)"},
  };
  for (const auto& [value, computed] : cases) EXPECT_EQ(ValueOf("color: " + value, "color"), computed) << value;
  EXPECT_EQ(ValueOf("color: color-mix(in lch longer hue, lch(50 20 10), lch(50 20 30))", "color"),
            ValueOf("color: lch(50 20 200)", "color"));
}

TEST_F(PropertiesTest, AnImageSetTakesAnImageThatCanBeDecoded) {
  EXPECT_EQ(
      ValueOf("background: image-set('a.avif' type('image/avif'), url(b.png) 2x, url(c.png) 1x)", "background-image"),
      "url(\"http://site.test/dir/c.png\")");
}

TEST_F(PropertiesTest, ShorthandsResetWhatTheyCannotSet) {
  EXPECT_EQ(ValueOf("border-image: url(a.png) 1; border: solid", "border-image-source"), "none");
  EXPECT_EQ(ValueOf("font-variant: tabular-nums small-caps", "font-variant"), "small-caps tabular-nums");
  EXPECT_EQ(ValueOf("font-variant: tabular-nums; font: 9px a", "font-variant"), "normal");
}

TEST_F(PropertiesTest, AlignmentsWritingModesAndSubgrids) {
  ExpectValues(
      {{"align-items: last baseline", "last baseline"},
       {"justify-content: unsafe right", "unsafe right"},
       {"justify-items: center legacy", "legacy center"},
       {"align-self: safe stretch", "auto"},
       {"writing-mode: tb-rl", "vertical-rl"},
       {"scroll-margin-inline: 1px 2px", "2px", "scroll-margin-right"},
       {"writing-mode: vertical-rl; display: block; margin-block-start: 3px", "3px", "margin-right"},
       {"writing-mode: sideways-lr; border-start-start-radius: 3px", "3px", "border-bottom-left-radius"},
       {"background-image: none, none; background-size: 1px", "1px auto, 1px auto", "background-size"},
       {"grid-template-rows: subgrid [a] repeat(auto-fill, [b] []) [c]", "subgrid [a] repeat(auto-fill, [b] []) [c]"}});
}

}  // namespace
}  // namespace bulkhead::css
