#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::testing {
namespace {

using ColumnLayoutTest = PageTest;

TEST_F(ColumnLayoutTest, BlocksAreBalancedOverTheColumns) {
  ExpectBoxes(R"(<div style="columns: 3; column-gap: 20px" box="0 0 400 20">
    <div>a</div><div box="0 10 120 10">a</div><div box="140 0 120 10">a</div><div>a</div><div box="280 0 120 10">a</div></div>)");
}

TEST_F(ColumnLayoutTest, AParagraphIsCutBetweenItsLines) {
  ExpectBoxes(R"(<div style="columns: 40px; column-gap: 0; width: 100px" box="0 0 100 30">
    <div box="0 0 100 30">aaaa aaaa <i box="0 20 40 10">aaaa</i> <i box="50 0 40 10">aaaa</i> aaaa</div></div>)");
}

TEST_F(ColumnLayoutTest, BreaksCanBeAvoidedAndForced) {
  ExpectBoxes(
      R"(<div style="columns: 2; column-gap: 0" box="0 0 400 40"><div style="break-inside: avoid">a<br>a<br>a<br>a</div><div box="200 0 200 10">a</div></div>
    <div style="columns: 2; column-gap: 0"><div>a</div><div style="break-before: column" box="200 40 200 10">a</div><div>a</div><div>a</div></div>)");
}

TEST_F(ColumnLayoutTest, ASpannerSeparatesRowsOfColumns) {
  ExpectBoxes(
      R"(<div style="columns: 2; column-gap: 0; direction: rtl" box="0 0 400 30"><div box="200 0 200 10">a</div><div box="0 0 200 10">a</div>
    <div style="column-span: all" box="0 10 400 10">a</div><div>a</div><div box="0 20 200 10">a</div></div>)");
}

TEST_F(ColumnLayoutTest, ContentPastAFixedHeightMakesMoreColumns) {
  ExpectBoxes(
      R"(<div style="columns: 2; column-gap: 0; width: 100px; height: 10px"><div>a</div><div>a</div><div box="100 0 50 10">a</div></div>)");
}

}  // namespace

}  // namespace bulkhead::testing
