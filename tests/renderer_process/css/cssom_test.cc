#include "tests/renderer_process/css/styled_page.h"

namespace bulkhead::css {
namespace {

class CssomTest : public StyledPage {
 protected:
  CssomTest() { Load("<p></p>"); }

  StyleDeclaration& Style() { return InlineStyle(Find("p")); }
  std::string Attribute() { return Find("p").AttributeValue("style"_name).ToUtf8(); }
  std::string Get(std::string_view name) { return Style().GetPropertyValue(Text(name)).ToUtf8(); }
  void Set(std::string_view name, std::string_view value, std::string_view priority = "") {
    EXPECT_TRUE(Style().SetProperty(Text(name), Text(value), Text(priority)));
  }
};

TEST_F(CssomTest, WritesValuesInTheirUsualForm) {
  for (const auto& [name, value, written] : std::vector<std::array<std::string, 3>>{
           {"color", "RED", "red"},
           {"color", "#F00", "rgb(255, 0, 0)"},
           {"width", "0", "0px"},
           {"width", ".50EM", "0.5em"},
           {"z-index", "2147483647", "2147483647"},
           {"opacity", "0", "0"},
           {"margin", "1px 2px 1px", "1px 2px"},
           {"border", "solid RED 1px", "1px solid red"},
           {"border-radius", "50%", "50%"},
           {"margin", "inherit", "inherit"},
           {"font-family", "'Arial',A  B", "Arial, \"A B\""},
           {"background", "url(a.png)  no-repeat", "url(\"a.png\") no-repeat"},
           {"font", "bold 12px/1.5 serif", "bold 12px / 1.5 serif"},
           {"padding", "var(--a)  1px", "var(--a)  1px"},
           {"transform", "translatex(0) scale(2,3)", "translateX(0px) scale(2, 3)"},
           {"grid-row", "2 Top span / Foot", "span 2 Top / Foot"},
           {"grid-template", "[A] 'x' 1fr [] 'y' / [B] 2px", "[A] \"x\" 1fr \"y\" / [B] 2px"},
           {"grid", "dense auto-flow 1px / 2px", "auto-flow dense 1px / 2px"},
           {"align-self", "first baseline", "baseline"},
           {"flex-flow", "nowrap column", "column"},
           {"--Own", " A  b ", "A  b"}}) {
    Set(name, value);
    EXPECT_EQ(Get(name), written) << name << ": " << value;
  }
}

TEST_F(CssomTest, KeepsTheAttributeInStep) {
  Set("color", "red");
  Set("margin", "1px", "important");
  Set("color", "blue");
  Set("width", "bogus");
  Set("width", "1px; height: 1px");
  EXPECT_EQ(Attribute(), "color: blue; margin: 1px !important;");
  EXPECT_EQ(Style().Length(), 5u);
  EXPECT_EQ(Style().Item(1).ToUtf8(), "margin-top");
  EXPECT_EQ(Style().GetPropertyPriority("margin").ToUtf8(), "important");
  EXPECT_EQ(Computed("p", "color"), "rgb(0, 0, 255)");

  EXPECT_EQ(Style().RemoveProperty("margin-top")->ToUtf8(), "1px");
  EXPECT_EQ(Get("margin"), "");
  Set("margin", "");
  EXPECT_EQ(Attribute(), "color: blue;");

  Find("p").SetAttributeValue("style"_name, "top:1px!important;junk;top:2px;left:0");
  EXPECT_EQ(Style().CssText().ToUtf8(), "top: 1px !important; left: 0px;");
  EXPECT_TRUE(Style().SetCssText("border:0"));
  EXPECT_EQ(Attribute(), "border: 0px;");
}

TEST_F(CssomTest, EveryReaderOfTheAttributeSeesTheLastChange) {
  Load("<style>[style*=blue] { top: 1px }</style><p style='color: red'></p>");
  EXPECT_EQ(Computed("p", "top"), "auto");
  Set("color", "blue");
  EXPECT_EQ(Computed("p", "top"), "1px");
  Set("color", "green");
  EXPECT_EQ(Find("p").Attributes()[0].value.ToUtf8(), "color: green;");
  Set("color", "teal");
  auto& copy = static_cast<dom::Element&>(Find("p").CloneSelf(Find("p").NodeDocument()));
  EXPECT_EQ(copy.AttributeValue("style"_name).ToUtf8(), "color: teal;");
}

TEST_F(CssomTest, ChangingTheAttributeOverridesWhatScriptHasSet) {
  Load("<p style='color: red'></p>");
  Set("color", "blue");
  Find("p").SetAttributeValue("style"_name, "color: red");
  EXPECT_EQ(Computed("p", "color"), "rgb(255, 0, 0)");
  Set("color", "blue");
  Find("p").RemoveAttributeValue("style"_name);
  EXPECT_EQ(Get("color"), "");
  EXPECT_EQ(Computed("p", "color"), "rgb(0, 0, 0)");
}

TEST_F(CssomTest, OverridingPartOfAShorthandWithVariablesKeepsTheRest) {
  Set("--gap", "4px");
  Set("margin", "var(--gap)");
  Set("margin-top", "1px");
  EXPECT_EQ(Computed("p", "margin"), "1px 4px 4px");
}

TEST_F(CssomTest, ComputedStyleIsLiveReadOnlyAndAsksLayout) {
  StyleDeclaration& computed = GetComputedStyle(Find("p"), {});
  EXPECT_EQ(computed.SetProperty("color", "red", {}).error(), DomError::kNoModificationAllowed);
  Set("padding", "10%");
  used_box = {.border_box = {100, 50}, .padding = {8, 8, 8, 8}};
  EXPECT_EQ(computed.GetPropertyValue("width").ToUtf8(), "84px");
  EXPECT_EQ(computed.GetPropertyValue("padding").ToUtf8(), "8px");
  EXPECT_EQ(computed.GetPropertyValue("top").ToUtf8(), "auto");
  EXPECT_EQ(computed.Item(0).ToUtf8(), "accent-color");
  Find("p").Remove();
  EXPECT_EQ(computed.GetPropertyValue("color").ToUtf8(), "");
  EXPECT_EQ(computed.Length(), 0u);
}

TEST_F(CssomTest, NamesAttributes) {
  std::vector<std::string> names;
  for (const PropertyAttribute& attribute : PropertyAttributes()) names.push_back(attribute.name);
  EXPECT_THAT(names, ::testing::IsSupersetOf(
                         {"marginTop", "margin-top", "cssFloat", "float", "webkitTransform", "WebkitTransform"}));
}

TEST_F(CssomTest, SupportsAndEscape) {
  EXPECT_TRUE(Supports("display: flex", {}));
  EXPECT_TRUE(Supports("selector(:has(a)) and (color: red)", {}));
  EXPECT_FALSE(Supports("display", "bogus"));
  EXPECT_EQ(Escape(Text("1a b.é")).ToUtf8(), "\\31 a\\ b\\.é");
}

}  // namespace
}  // namespace bulkhead::css
