#include "tests/renderer_process/bindings/script_test.h"

namespace bulkhead::testing {
namespace {

class StyleSheetsTest : public ScriptTest {
 protected:
  void LoadSheet(const std::string& css) {
    Load("<!doctype html><style id=s>" + css + "</style><p id=p></p>");
    Run("var sheet = s.sheet, rules = sheet.cssRules, top_of_p = () => getComputedStyle(p).top");
  }
};

TEST_F(StyleSheetsTest, RulesAreSerializedInTheUsualForm) {
  LoadSheet("a>b,c{top:0;bad:1} @media (min-width:1px){p{left:0}} @unknown{} ??{} @keyframes k{from{top:0}}");
  EXPECT_EQ(Run("for (const rule of rules) log(rule.constructor.name, rule.cssText)"),
            "CSSStyleRule a > b, c { top: 0px; }|CSSMediaRule @media (min-width: 1px) {\n  p { left: 0px; }\n}|"
            "CSSKeyframesRule @keyframes k {\n  0% { top: 0px; }\n}");
  EXPECT_EQ(Eval("document.styleSheets[0] === sheet, sheet.ownerNode.id, rules[1].cssRules[0].parentRule === rules[1]"),
            "true s true");
}

TEST_F(StyleSheetsTest, EveryKindOfChangeRestyles) {
  LoadSheet("p { top: 1px } @media print { p { top: 5px } }");
  EXPECT_EQ(
      Run("for (const change of [() => sheet.insertRule('p { top: 2px }', 1), () => rules[1].selectorText = 'b',"
          "() => rules[0].style.top = '3px', () => rules[2].media.appendMedium('screen'), () => sheet.deleteRule(2),"
          "() => sheet.disabled = true]) { change(); log(top_of_p()) }"),
      "2px|1px|3px|5px|3px|auto");
}

TEST_F(StyleSheetsTest, AChangeLeavesOtherSheetsWithTheSameTextAlone) {
  LoadSheet("p { top: 1px }</style><style>p { top: 1px }");
  EXPECT_EQ(Run("document.styleSheets[1].deleteRule(0); log(top_of_p(), rules.length)"), "1px 1");
}

TEST_F(StyleSheetsTest, ImportsOutliveAChange) {
  page_.fetcher.Serve("/a.css", {"p { top: 4px }"});
  LoadSheet("@import '/a.css';");
  EXPECT_EQ(Run("sheet.insertRule('b {}', 1); log(top_of_p()); rules[0].styleSheet.deleteRule(0); log(top_of_p())"),
            "4px|auto");
  EXPECT_EQ(Thrown("sheet.insertRule('b {}', 0)"), "HierarchyRequestError");
}

TEST_F(StyleSheetsTest, BadRequestsAreRefused) {
  page_.fetcher.Serve("/other.css", {"p {}"}).response.type = loader::ResponseType::kOpaque;
  LoadSheet("</style><link id=other rel=stylesheet href=http://b.test/other.css><style>");
  EXPECT_EQ(Thrown("other.sheet.cssRules"), "SecurityError");
  EXPECT_EQ(Thrown("sheet.insertRule('?? {}')"), "SyntaxError");
  EXPECT_EQ(Thrown("sheet.insertRule('p {}', 5)"), "IndexSizeError");
  EXPECT_EQ(Thrown("sheet.replaceSync('')"), "NotAllowedError");
  EXPECT_EQ(Thrown("document.adoptedStyleSheets = [sheet]"), "NotAllowedError");
}

}  // namespace

}  // namespace bulkhead::testing
