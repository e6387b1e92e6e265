#include "renderer_process/dom/character_data.h"
#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using TypographicPseudosTest = testing::PageTest;

TEST_F(TypographicPseudosTest, TheFirstLetterTakesItsPunctuationAlong) {
  ExpectBoxes(R"(
    <style>div::first-letter { font-size: 200% }</style>
    <div box="0 0 400 20">ab<b box="30 8 10 10">c</b></div>
    <div><section> <i style="font-size: 20px" box="0 36 140 20">"a"b</i></section></div>
    <div box="0 60 400 10"><i style="display: inline-block">a</i>b</div>)");
}

TEST_F(TypographicPseudosTest, AFirstLetterFloats) {
  ExpectBoxes(R"(
    <style>div::first-letter { float: left; font-size: 30px }</style>
    <div>ab<br><b box="30 10 10 10">c</b></div>)");
}

TEST_F(TypographicPseudosTest, TheFirstLetterFollowsChanges) {
  Load("<style>div::first-letter { font-size: 20px }</style><div><i id=a>ab</i><i id=b>cd</i></div>");
  EXPECT_EQ(RectOf("b"), "30 8 20 10");
  SetStyle("a", "display: none");
  EXPECT_EQ(RectOf("b"), "0 8 30 10");
  SetStyle("a", "color: red");
  EXPECT_EQ(RectOf("b"), "30 8 20 10");
  dom::As<dom::Text>(ById("a").FirstChild())->SetData(DomString());
  EXPECT_EQ(RectOf("b"), "0 8 30 10");
}

TEST_F(TypographicPseudosTest, OnlyWhatFitsOnTheFirstLineHasItsStyle) {
  ExpectBoxes(R"(
    <style>div { width: 100px } div::first-line { font-size: 20px }</style>
    <div box="0 0 100 30">ab cd <b box="0 20 20 10">ef</b> gh</div>
    <div><section box="0 30 100 20">a</section><section box="0 50 100 10">b</section></div>)");
}

TEST_F(TypographicPseudosTest, TheFirstLetterMayBeOfACounter) {
  Load(R"(<style>div::first-letter { font-size: 20px } div::before { content: counter(n) "ab" }</style>
    <body id=b style="counter-reset: n 1"><section id=s></section><div><i id=i>c</i></div>)");
  EXPECT_EQ(RectOf("i"), "40 8 10 10");
  SetStyle("s", "counter-increment: n 100");
  EXPECT_EQ(RectOf("i"), "60 8 10 10");
}

TEST_F(TypographicPseudosTest, TheFirstLineMovesToTheBlockThatIsNowFirst) {
  Load("<style>div::first-line { font-size: 20px }</style><div><main id=a>a</main><main id=b>b</main></div>");
  EXPECT_EQ(RectOf("b"), "0 20 400 10");
  SetStyle("a", "display: none");
  EXPECT_EQ(RectOf("b"), "0 0 400 20");
  SetStyle("a", "");
  EXPECT_EQ(RectOf("b"), "0 20 400 10");
}

}  // namespace
}  // namespace bulkhead::layout
