#include "renderer_process/dom/collections/node_list.h"
#include "tests/renderer_process/css/styled_page.h"

namespace bulkhead::css {
namespace {

class SelectorsTest : public StyledPage {
 protected:
  // The ids of the matches, joined.
  std::string Select(std::string_view selector, dom::Node* root = nullptr) {
    const DomResult<dom::NodeList*> list = QuerySelectorAll(root ? *root : *document->Body(), Text(selector));
    if (!list) return "invalid";
    std::string ids;
    for (uint32_t i = 0; i < (*list)->Length(); ++i) ids += dom::As<dom::Element>((*list)->Item(i))->Id().ToUtf8();
    return ids;
  }

  void ExpectMatches(const std::vector<std::pair<std::string, std::string>>& rows) {
    for (const auto& [selector, ids] : rows) EXPECT_EQ(Select(selector), ids) << selector;
  }
};

TEST_F(SelectorsTest, NamesAndCombinators) {
  Load(
      "<div id=a class='x Y'><p id=b class=x></p><p id=c><i id=d></i></p><u id=e></u></div><svg id=f><clipPath id=g "
      "/></svg>");
  ExpectMatches({{"*", "abcdefg"},
                 {"P", "bc"},
                 {".x", "ab"},
                 {".y", ""},
                 {"div.x.Y#a", "a"},
                 {"div i", "d"},
                 {"div > i", ""},
                 {"p + p", "c"},
                 {".x~u", "e"},
                 {".x + p > i", "d"},
                 {"u, #b", "be"},
                 {"clipPath", "g"},
                 {"*|svg", "f"},
                 {"|svg", ""},
                 {"p::before", ""},
                 {"#\\61 ", "a"}});
  document->SetMode(dom::QuirksMode::kQuirks);
  ExpectMatches({{".y", "a"}, {"#B", "b"}});
}

TEST_F(SelectorsTest, AnArgumentMeansTheSameWhereverItStands) {
  Load(
      "<div id=a class=x><p id=b class=y><i id=c></i></p><u id=d></u><i id=e></i></div><p id=f class=y><i "
      "id=g></i></p>");
  ExpectMatches({{":is(.x p) i", "c"},
                 {".y:where(div > *) > i", "c"},
                 {".x :is(body i)", "ce"},
                 {":is(p i):is(div i)", "c"},
                 {":is(p.y) ~ :is(i)", "e"},
                 {":is(:is(div *) + *)", "de"},
                 {":is()", ""},
                 {".y ~ *", "de"}});
}

TEST_F(SelectorsTest, Attributes) {
  Load("<p id=a title='one two' lang=en-GB><b id=d></b></p><p id=b title=One-x><input id=c type=TEXT title=''>");
  ExpectMatches({{"[title]", "abc"},
                 {"[ TITLE = 'one two' ]", "a"},
                 {"[title~=two]", "a"},
                 {"[title|=One]", "b"},
                 {"[title^=one]", "a"},
                 {"[title^=one i]", "ab"},
                 {"[title$=x]", "b"},
                 {"[title*='e t']", "a"},
                 {"[title*='']", ""},
                 {"[type=text]", "c"},
                 {"[type=text s]", ""},
                 {":lang(en)", "ad"}});
}

TEST_F(SelectorsTest, PseudoClasses) {
  Load(
      "<div id=a><p id=b></p> <i id=c class=k>x</i><p id=d class=k><a id=e href=x></a></p><input id=f type=checkbox "
      "checked disabled></div>");
  ExpectMatches({{"#a > :first-child", "b"},
                 {"#a > :last-child", "f"},
                 {":only-child", "ae"},
                 {"p:last-of-type", "d"},
                 {"#a > :nth-child(even)", "cf"},
                 {"#a > :nth-last-child(-n+2)", "df"},
                 {":nth-child(2 of .k)", "d"},
                 {"p:empty", "b"},
                 {"#a > :not(p, input)", "c"},
                 {":is(i, :bogus, a)", "ce"},
                 {":has(> a)", "d"},
                 {":has(a)", "ad"},
                 {":has(+ p a)", "c"},
                 {":has(~ input)", "bcd"},
                 {":link", "e"},
                 {":checked:disabled", "f"},
                 {":hover", ""},
                 {":root > body > *", "a"}});
  EXPECT_EQ(Select(":scope > p", &Find("#a")), "bd");
  EXPECT_EQ(Select("#a", &Find("#a")), "");
  EXPECT_EQ(Closest(Find("#e"), "div, .k").value(), &Find("#d"));
  EXPECT_TRUE(Matches(Find("#e"), "div a").value());
}

TEST_F(SelectorsTest, InvalidSelectorsAreSyntaxErrors) {
  Load("<body>");
  for (const char* selector : {"",
                               "a,",
                               "> a",
                               "a >",
                               "a > > b",
                               "#1",
                               ".",
                               ". a",
                               "a..b",
                               "[a=]",
                               "[a=1]",
                               "[a~ =b]",
                               ":bogus",
                               "::bogus",
                               "::before a",
                               ":not()",
                               ":not(::before)",
                               ":nth-child()",
                               ":nth-child(1 of)",
                               ":has(:has(a))",
                               "svg|a",
                               "a{",
                               ":first",
                               "a/**/b",
                               ":contains(x)",
                               ":unheard-of"}) {
    EXPECT_EQ(Select(selector), "invalid") << selector;
  }
}

TEST_F(SelectorsTest, CountsLongListsOfSiblings) {
  std::string rows;
  for (int i = 1; i <= 100; ++i)
    rows += std::string(i % 2 ? "<i id=" : "<b id=") + std::to_string(i) + (i % 2 ? "></i>" : "></b>");
  Load(rows);
  ExpectMatches({{":nth-child(77)", "77"}, {":nth-last-child(77)", "24"}, {":nth-of-type(40)", "7980"}});
}

TEST_F(SelectorsTest, AFailingChainOfDescendantsDoesNotBacktrack) {
  std::string markup;
  std::string selector = "u";
  for (int i = 0; i < 200; ++i) markup += "<div>";
  for (int i = 0; i < 50; ++i) selector += " div";
  Load(markup);
  EXPECT_EQ(Select(selector), "");
}

}  // namespace
}  // namespace bulkhead::css
