#include "tests/renderer_process/layout/page_test.h"

namespace bulkhead::layout {
namespace {

using ForeignObjectTest = testing::PageTest;

TEST_F(ForeignObjectTest, IsLaidOutInTheCoordinatesOfItsGroups) {
  Load(R"svg(<svg width=200 height=200 viewBox="0 0 100 100"><g id=g transform="translate(10 5)">
    <foreignObject x=5 width=30 height=40><div id=d>aa bb</div></foreignObject></g>
    <defs><foreignObject width=9 height=9><div id=unused>a</div></foreignObject></defs></svg>)svg");
  EXPECT_EQ(RectOf("d"), "30 10 60 40");
  EXPECT_EQ(RectOf("g"), "30 10 60 80");
  EXPECT_EQ(RectOf("unused"), "0 0 0 0");
  EXPECT_EQ(ElementFromPoint(*document_, 35, 15), &ById("d"));

  ById("g").SetAttributeValue("transform"_name, DomString());
  EXPECT_EQ(RectOf("d"), "10 0 60 40");
}

TEST_F(ForeignObjectTest, CanBeAddedLater) {
  Load("<svg><g id=g></g></svg><svg style='display: none'><foreignObject id=f y=7 width=20 height=30>");
  EXPECT_EQ(RectOf("f"), "0 0 0 0");
  ASSERT_TRUE(ById("g").AppendChild(ById("f")));
  EXPECT_EQ(RectOf("f"), "0 7 20 30");
}

TEST_F(ForeignObjectTest, GoesWhenASwitchChoosesAnother) {
  Load("<svg><switch><foreignObject id=a width=1 height=2 /><foreignObject id=b width=3 height=4 />");
  EXPECT_EQ(RectOf("a") + ", " + RectOf("b"), "0 0 1 2, 0 0 0 0");
  ById("a").SetAttributeValue("systemLanguage"_name, DomString::FromUtf8("xx"));
  EXPECT_EQ(RectOf("a") + ", " + RectOf("b"), "0 0 0 0, 0 0 3 4");
}

}  // namespace
}  // namespace bulkhead::layout
