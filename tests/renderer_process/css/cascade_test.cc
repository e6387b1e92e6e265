#include <format>

#include "tests/renderer_process/css/styled_page.h"

namespace bulkhead::css {
namespace {

class CascadeTest : public StyledPage {
 protected:
  // The z-index that `sheet` gives the element, which has the style attribute `own`.
  std::string Winner(const std::string& sheet, const std::string& own = "") {
    Load("<style>" + sheet + "</style><div class=outer><p id=a class=b style='" + own + "'></p></div>");
    return Computed("p", "z-index");
  }
};

TEST_F(CascadeTest, ImportanceThenSpecificityThenOrder) {
  EXPECT_EQ(Winner("p {z-index: 1} p {z-index: 2}"), "2");
  EXPECT_EQ(Winner("p {z-index: 1; --a: 'cut\n} p {z-index: var(--a, 2)}"), "2");
  EXPECT_EQ(Winner("#a {z-index: 1} div p.b {z-index: 2}"), "1");
  EXPECT_EQ(Winner(":is(#x, p) {z-index: 1} .b {z-index: 2}"), "1");
  EXPECT_EQ(Winner("p {z-index: 1} :where(#a) {z-index: 2}"), "1");
  EXPECT_EQ(Winner("#a {z-index: 1}", "z-index: 2"), "2");
  EXPECT_EQ(Winner("p {z-index: 1 ! important}", "z-index: 2"), "1");
  EXPECT_EQ(Winner("#a {z-index: 1 !important}", "z-index: 2 !important"), "2");
  EXPECT_EQ(Winner("p {z-index: 1; z-index: bad; ; junk; color: {} }"), "1");
  EXPECT_EQ(Winner("p {z-index: 1} p, :bogus {z-index: 2} @bogus { p {z-index: 3} }"), "1");
}

TEST_F(CascadeTest, Layers) {
  EXPECT_EQ(Winner("p {z-index: 1} @layer x { #a {z-index: 2} }"), "1");
  EXPECT_EQ(Winner("@layer y, x; @layer x { p {z-index: 1} } @layer y { #a {z-index: 2} }"), "1");
  EXPECT_EQ(Winner("@layer x { p {z-index: 1} } @layer x.inner { #a {z-index: 2} }"), "1");
  EXPECT_EQ(Winner("@layer { p {z-index: 1 !important} } #a {z-index: 2 !important}"), "1");
  EXPECT_EQ(Winner("@layer { p {z-index: 1} } p {z-index: 2} #a {z-index: revert-layer}"), "1");
}

TEST_F(CascadeTest, Nesting) {
  EXPECT_EQ(Winner(".outer { z-index: 5; p {z-index: 1} }"), "1");
  EXPECT_EQ(Winner(".outer { > p {z-index: 1} + p {z-index: 2} }"), "1");
  EXPECT_EQ(Winner("p { &.b {z-index: 1} &.c {z-index: 2} }"), "1");
  EXPECT_EQ(Winner("p { .outer & {z-index: 1} }"), "1");
  EXPECT_EQ(Winner("p { a:hover {z-index: 2} @media screen {z-index: 3} z-index: 1 }"), "1");
  EXPECT_EQ(Winner("p { z-index: 2; @media screen {z-index: 1} }"), "1");
}

TEST_F(CascadeTest, SupportsAndNamespaces) {
  EXPECT_EQ(
      Winner("@supports (color: red) and (not (color: 5)) { p {z-index: 1} } @supports (a: b) { p {z-index: 2} }"),
      "1");
  EXPECT_EQ(
      Winner("@namespace h url(http://www.w3.org/1999/xhtml); @namespace 'other'; h|p {z-index: 1} p {z-index: 2}"),
      "1");
}

TEST_F(CascadeTest, DefaultingKeywords) {
  Load(
      "<style>div {color: red; width: 5px} p {margin-top: 0; display: inline} p {color: initial; width: inherit;"
      "display: revert; margin: revert} b {color: unset; width: unset; font-weight: "
      "unset}</style><div><p></p><b></b></div>");
  EXPECT_EQ(Computed("p", "color"), "rgb(0, 0, 0)");
  EXPECT_EQ(Computed("p", "width"), "5px");
  EXPECT_EQ(Computed("p", "display"), "block");
  EXPECT_EQ(Computed("p", "margin-top"), "16px");
  EXPECT_EQ(Computed("b", "color"), "rgb(255, 0, 0)");
  EXPECT_EQ(Computed("b", "width"), "auto");
  EXPECT_EQ(Computed("b", "font-weight"), "400");
}

TEST_F(CascadeTest, Variables) {
  EXPECT_EQ(ValueOf("width: calc(var(--b) * 2); --b: var(--a); --a: 3px", "width"), "6px");
  EXPECT_EQ(ValueOf("width: var(--none, var(--none, 4px))", "width"), "4px");
  EXPECT_EQ(ValueOf("--s: 1px 2px; margin: var(--s); margin-top: 3px", "margin"), "3px 2px 1px");
  EXPECT_EQ(ValueOf("--n: 5; width: 1px; width: var(--n)px", "width"), "auto");
  EXPECT_EQ(ValueOf("--a: var(--b, 1px); --b: var(--a, 2px); width: var(--a, 3px)", "width"), "3px");
  EXPECT_EQ(ValueOf("--on: ; --off: initial; --x: var(--on) 1px; --y: var(--off) 2px; margin: var(--x) var(--y, 3px)",
                    "margin"),
            "1px 3px");
  EXPECT_EQ(ValueOf("--Case:  a  {b} ; --case: c", "--Case"), "a  {b}");

  std::string doubling = "--v0: xxxxxxxxxxxxxxxx;";
  for (int i = 1; i <= 60; ++i) doubling += std::format("--v{}: var(--v{}) var(--v{});", i, i - 1, i - 1);
  EXPECT_EQ(ValueOf(doubling, "--v60"), "");
}

TEST_F(CascadeTest, VariablesInheritThroughManyLevels) {
  std::string markup = "<div style='--top: 7px'>";
  for (int i = 0; i < 40; ++i) markup += "<div style='--n: " + std::to_string(i) + "px'>";
  Load(markup + "<p style='margin: var(--top) var(--n)'>");
  EXPECT_EQ(Computed("p", "margin"), "7px 39px");
}

TEST_F(CascadeTest, HintsLieBetweenTheUserAgentAndTheAuthor) {
  Load("<style>* {color: blue}</style><table cellpadding=7 bgcolor=red><tr><td><font color=red></font></table>");
  EXPECT_EQ(Computed("td", "padding"), "7px");
  EXPECT_EQ(Computed("table", "background-color"), "rgb(255, 0, 0)");
  EXPECT_EQ(Computed("font", "color"), "rgb(0, 0, 255)");
}

TEST_F(CascadeTest, UserAgentSheet) {
  Load(
      "<h1></h1><ul><li><ul><li id=inner></ul></ul><a href=x><b></b></a><p "
      "hidden><i></i></p><center><table><tr><th><td></table></center>");
  EXPECT_EQ(Computed("h1", "margin"), "21.44px 0px");
  EXPECT_EQ(Computed("#inner", "list-style-type"), "circle");
  EXPECT_EQ(Computed("b", "color"), "rgb(0, 0, 238)");
  EXPECT_EQ(Computed("th", "text-align"), "center");
  EXPECT_EQ(Computed("td", "text-align"), "start");
  EXPECT_EQ(StyleOf(Find("b"))->applied_text_decorations.size(), 1u);
  EXPECT_TRUE(StyleOf(Find("h1"))->has_quirky_margin_top);
  EXPECT_EQ(StyleOf(Find("i")), nullptr);
  EXPECT_EQ(Computed("i", "font-style"), "italic");
}

TEST_F(CascadeTest, QuirksModeTablesForgetTheFont) {
  Load("<body style='font-size: 30px'><table></table>");
  EXPECT_EQ(Computed("table", "font-size"), "30px");
  document->SetMode(dom::QuirksMode::kQuirks);
  EXPECT_EQ(Computed("table", "font-size"), "16px");
}

TEST_F(CascadeTest, PseudoElements) {
  Load(
      "<style>p {color: red} p:before {content: 'x'} p::after {width: 5px} ::marker {color: blue; width: 5px}"
      "::placeholder {color: lime}</style><p></p><li></li><input placeholder=x>");
  EXPECT_EQ(Computed("p", "color", "::before"), "rgb(255, 0, 0)");
  EXPECT_NE(StyleOf(Find("p"), PseudoElement::kBefore), nullptr);
  EXPECT_EQ(StyleOf(Find("p"), PseudoElement::kAfter), nullptr);
  EXPECT_EQ(StyleOf(Find("p"), PseudoElement::kMarker), nullptr);
  EXPECT_EQ(StyleOf(Find("p"), PseudoElement::kPlaceholder), nullptr);
  EXPECT_EQ(Computed("p", "width", ":after"), "5px");
  EXPECT_EQ(Computed("p", "content", "::after"), "none");
  EXPECT_EQ(Computed("li", "color", "::marker"), "rgb(0, 0, 255)");
  EXPECT_EQ(Computed("li", "width", "::marker"), "auto");
  EXPECT_EQ(Computed("input", "color", "::placeholder"), "rgb(0, 255, 0)");
  EXPECT_EQ(Computed("p", "color", "::bogus"), "");
}

TEST_F(CascadeTest, ElementsThatLookAlikeShareOneStyle) {
  Load("<p id=a style='color: red'><b id=c></b></p><p id=b class=unused style='color: red'><b id=d></b></p>");
  Engine().UpdateStyle();
  EXPECT_EQ(StyleOf(Find("#a")), StyleOf(Find("#b")));
  EXPECT_EQ(StyleOf(Find("#c")), StyleOf(Find("#d")));
}

TEST_F(CascadeTest, StylesATreeOfAnyDepth) {
  Load("<style>body {color: red}</style><body>");
  dom::Element* top = &document->NewElement("span"_name);
  dom::Element& deepest = *top;
  for (int i = 0; i < 50000; ++i) {
    dom::Element& parent = document->NewElement("span"_name);
    ASSERT_TRUE(parent.AppendChild(*std::exchange(top, &parent)));
  }
  ASSERT_TRUE(document->Body()->AppendChild(*top));
  EXPECT_EQ(GetComputedStyle(deepest, {}).GetPropertyValue("color").ToUtf8(), "rgb(255, 0, 0)");
}

TEST_F(CascadeTest, VariablesThatDoubleTooOftenAreInvalid) {
  const auto order = [this](int count) {
    std::string declarations = "--v0: ;";
    for (int i = 0; i < count; ++i) declarations += std::format("--v{1}: a var(--v{0}) var(--v{0});", i, i + 1);
    return ValueOf(declarations + std::format("--all: var(--v{}); --x: var(--all, 7); order: var(--x)", count),
                   "order");
  };
  EXPECT_EQ(order(10), "0");
  EXPECT_EQ(order(40), "7");
}

TEST_F(CascadeTest, AllOfAnElementsVariablesShareOneLimit) {
  std::string declarations = "--big: '" + std::string(1 << 20, 'x') + "'; order: 1;";
  for (int i = 0; i < 24; ++i) declarations += std::format("--copy{}: var(--big);", i);
  EXPECT_EQ(ValueOf(declarations, "order"), "1");
  int kept = 0;
  for (int i = 0; i < 24; ++i)
    kept += StyleOf(Find("div"))->custom_properties.Find(Atom::FromUtf8(std::format("--copy{}", i))) != nullptr;
  EXPECT_EQ(kept, 15);
}

TEST_F(CascadeTest, ManyTestsOfOneAttributeAllHold) {
  std::string rules = "[class^=ICON i] { top: 1px } [class$='-7 é'] { left: 2px } [class~=é] { right: 3px }";
  for (int i = 0; i < 20; ++i) rules += std::format("[class*=icon-{0}] {{ order: {0} }}", i);
  Load("<style>" + rules + "</style><p class='icon-7 é'>");
  EXPECT_EQ(Computed("p", "order"), "7");
  EXPECT_EQ(Computed("p", "inset"), "1px 3px auto 2px");
}

}  // namespace
}  // namespace bulkhead::css
