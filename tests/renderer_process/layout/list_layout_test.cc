#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using ListLayoutTest = testing::PageTest;

TEST_F(ListLayoutTest, OutsideMarkersTakeNoRoom) {
  ExpectBoxes(R"(
    <ul box="0 10 400 40"><li box="40 10 360 10"><b box="40 10 10 10">a</b><li box="40 20 360 10"><li><p box="40 40 360 10">b</p></ul>)");
}

TEST_F(ListLayoutTest, ATallMarkerPushesTheFirstLineDown) {
  ExpectBoxes(R"(
    <ol><li style="font-size: 20px" box="40 10 360 18"><div style="font-size: 10px" box="40 18 360 10">a</div></ol>)");
}

TEST_F(ListLayoutTest, InsideMarkersDo) {
  ExpectBoxes(R"(
    <ol start=9 style="list-style-position: inside"><li><b box="70 10 10 10">a</b><li><b box="80 20 10 10">b</b></ol>
    <ul style="list-style-position: inside"><li><b box="54 40 10 10">c</b></ul>)");
}

TEST_F(ListLayoutTest, PseudoElementsAreBoxes) {
  ExpectBoxes(R"(
    <style>p::before { content: "ab" attr(title) } p::after { content: ""; display: block; height: 7px }</style>
    <p title=c box="0 10 400 17"><b box="30 10 10 10">d</b></p>)");
}

}  // namespace
}  // namespace bulkhead::layout
