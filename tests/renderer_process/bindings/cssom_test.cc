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

TEST_F(CssomBindingsTest, SelectorsAreWrittenInOneForm) {
  Load("<style id=s>@namespace x url(a); p {}</style>");
  Run("var rule = s.sheet.cssRules[1]");
  for (const auto& [given, written] : {std::pair("*|*.a>*:NTH-CHILD( even of b,c )", ".a > :nth-child(2n of b, c)"),
                                       {"x|*:before,[ |b = c/**/I]", "x|*::before, [b=\"c\" i]"},
                                       {"#\\\\61 :not( * )~*", "#a:not(*) ~ *"},
                                       {":nth-last-of-type(1n - 0)", ":nth-last-of-type(n)"},
                                       {"y|a", ":nth-last-of-type(n)"},
                                       {"::slotted(a):hover", ":nth-last-of-type(n)"}}) {
    EXPECT_EQ(Run(std::string("rule.selectorText = '") + given + "'; log(rule.selectorText)"), written);
  }
}

TEST_F(CssomBindingsTest, ImportsAndNamespacesKeepTheirPlaces) {
  Load("<style id=s>@layer a, b; @namespace x 'y'; p {} @import 'late';</style>");
  EXPECT_EQ(Eval("[...s.sheet.cssRules].map(rule => rule.cssText).join(' ')"),
            "@layer a, b; @namespace x url(\"y\"); p { }");
  EXPECT_EQ(Eval("s.sheet.cssRules[0].nameList.join('+'), s.sheet.cssRules[1].namespaceURI"), "a+b y");
  EXPECT_EQ(Thrown("s.sheet.insertRule('p {}', 0)"), "HierarchyRequestError");
  EXPECT_EQ(Thrown("s.sheet.insertRule('@import \"a\"', 3)"), "HierarchyRequestError");
  EXPECT_EQ(Thrown("s.sheet.insertRule('@namespace \"a\"', 1)"), "InvalidStateError");
  EXPECT_EQ(Thrown("s.sheet.deleteRule(1)"), "InvalidStateError");
  EXPECT_EQ(Thrown("new CSSStyleSheet().insertRule('@import \"a\"')"), "SyntaxError");
}

TEST_F(CssomBindingsTest, AtRulesShowTheirParts) {
  Load(
      "<style id=s>@font-face { font-family: a } @page {} @container b (width > 1px) {} @keyframes k { to {} "
      "}</style>");
  Run("var [face, page, container, keyframes] = s.sheet.cssRules");
  EXPECT_EQ(Run("face.style.setProperty('src', 'url(b)'); face.style.fontFamily = 'c'; log(face.cssText)"),
            "@font-face { src: url(b); font-family: c; }");
  EXPECT_EQ(Run("page.selectorText = 'a:LEFT'; page.selectorText = ':up'; log(page.cssText)"), "@page a:left { }");
  EXPECT_EQ(Eval("container.containerName, container.containerQuery, keyframes[0].keyText"), "b (width > 1px) 100%");
}

TEST_F(CssomBindingsTest, AComputedStyleListsItsCustomProperties) {
  Load("<body style='--b: 1; --c: 2'><p id=p style='--a: 3; --c: initial'>");
  EXPECT_EQ(Eval("[...getComputedStyle(p)].filter(name => name.startsWith('--')).join()"), "--a,--b");
}

TEST_F(CssomBindingsTest, OnlyTheSheetsWithTheFirstTitleApply) {
  Load(
      "<style title=a>p { top: 1px }</style><style title=b>p { top: 2px }</style><style>p { left: 3px }</style><p "
      "id=p>");
  EXPECT_EQ(Eval("getComputedStyle(p).top, getComputedStyle(p).left, document.styleSheets[2].title"), "1px 3px null");
}

TEST_F(CssomBindingsTest, AnAttributeSelectorKeepsToItsNamespace) {
  Load("<style>@namespace x 'one'; [x|a] { top: 1px } [*|a] { left: 2px }</style><p id=p>");
  EXPECT_EQ(Run("p.setAttributeNS('two', 'a', ''); log(getComputedStyle(p).top, getComputedStyle(p).left)"),
            "auto 2px");
  EXPECT_EQ(Run("p.setAttributeNS('one', 'y:a', ''); log(getComputedStyle(p).top)"), "1px");
}

TEST_F(CssomBindingsTest, WhatHasTheKeyboardsFocusGetsARing) {
  Load("<a id=a href=b>c</a>");
  EXPECT_EQ(Run("a.focus(); log(getComputedStyle(a).outlineStyle); a.blur(); log(getComputedStyle(a).outlineStyle)"),
            "auto|none");
}

TEST_F(CssomBindingsTest, AnElementOfAnotherNamespaceHasNoStyleOfHtmls) {
  Load("<body>");
  EXPECT_EQ(Eval("getComputedStyle(document.body.appendChild(document.createElementNS('x', 'p'))).display"), "inline");
}

TEST_F(CssomBindingsTest, RectanglesHaveEdgesAndJson) {
  EXPECT_EQ(Eval("JSON.stringify(DOMRect.fromRect({ x: 5, width: -2 }))"),
            R"({"x":5,"y":0,"width":-2,"height":0,"top":0,"right":5,"bottom":0,"left":3})");
}

}  // namespace
}  // namespace bulkhead::bindings
