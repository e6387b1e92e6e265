#include "tests/renderer_process/css/styled_page.h"

namespace bulkhead::css {
namespace {

class ScopeTest : public StyledPage {
 protected:
  // The `order` of each element with an id from a to the last.
  std::string Orders(char last) {
    std::string orders;
    for (char id = 'a'; id <= last; ++id) orders += Computed(std::string("#") + id, "order");
    return orders;
  }
};

TEST_F(ScopeTest, ReachesFromItsRootsToItsLimits) {
  Load(R"(<style>@scope (.r) to (.l) { order: 1; b { order: 2 } :scope > i { order: 3 } }</style>
    <div class=r id=a><b id=b><i id=c></i></b><i id=d></i><b class=l id=e><b id=f></b></b></div><b id=g></b>)");
  EXPECT_EQ(Orders('g'), "1203000");
}

TEST_F(ScopeTest, TheNearerRootWinsAfterSpecificity) {
  Load(
      R"(<style>@scope (.x) { b { order: 1 } } @scope (#y) { b { order: 2 } } b { order: 3 } b[id=b] { order: 4 }</style>
    <div id=y><b id=c></b><div class=x><b id=a></b><b id=b></b></div></div>)");
  EXPECT_EQ(Orders('c'), "142");
}

TEST_F(ScopeTest, NestsAndTakesTheSheetsParentAsItsRoot) {
  Load(R"(<div><style>@scope { b { order: 1 } @scope (p) { i { order: 2 } } }</style>
    <b id=a></b><p><i id=b></i></p><i id=c></i></div><b id=d></b><p><i id=e></i></p>)");
  EXPECT_EQ(Orders('e'), "12000");
}

TEST_F(ScopeTest, FollowsChangesToRootsAndLimits) {
  Load("<style>@scope (.r) to (.l) { b { order: 1 } }</style><div><p><b id=a></b></p></div>");
  EXPECT_EQ(Orders('a'), "0");
  Find("div").SetAttributeValue("class"_name, Text("r"));
  EXPECT_EQ(Orders('a'), "1");
  Find("p").SetAttributeValue("class"_name, Text("l"));
  EXPECT_EQ(Orders('a'), "0");
}

}  // namespace
}  // namespace bulkhead::css
