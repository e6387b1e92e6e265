#include "browser_process/fonts/font_matcher.h"

#include <fcntl.h>
#include <gtest/gtest.h>

namespace bulkhead::browser {
namespace {

class FontMatcherTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!matcher_.MatchCharacter('a', "")) GTEST_SKIP() << "no font is installed";
  }

  FontMatcher matcher_;
};

TEST_F(FontMatcherTest, TheSystemsAliasesAlwaysMatchAndArriveReadOnly) {
  for (const char* alias : {"sans", "serif", "monospace"}) {
    const std::optional<MatchedFont> font = matcher_.MatchFamily(alias, 400, false);
    ASSERT_TRUE(font) << alias;
    EXPECT_EQ(fcntl(font->fd.Get(), F_GETFL) & O_ACCMODE, O_RDONLY);
    EXPECT_EQ(matcher_.MatchFamily(alias, 400, false)->id, font->id);
  }
}

TEST_F(FontMatcherTest, AFamilyThatIsNotInstalledHasNoStandIn) {
  EXPECT_FALSE(matcher_.MatchFamily("No Such Family", 400, false));
  EXPECT_FALSE(matcher_.MatchFamily("", 400, false));
  EXPECT_FALSE(matcher_.MatchFamily("/etc/fonts/fonts.conf", 400, false));
}

TEST_F(FontMatcherTest, NoFontHasANoncharacter) { EXPECT_FALSE(matcher_.MatchCharacter(0x10FFFF, "en")); }

TEST_F(FontMatcherTest, PicksTheNearestFaceOfAFamilyWithTheSameMetrics) {
  const std::optional<MatchedFont> regular = matcher_.MatchFamily("liberation SANS", 400, false);
  if (!regular) GTEST_SKIP() << "Liberation Sans is not installed";
  const auto id = [&](int weight, bool italic) { return matcher_.MatchFamily("Liberation Sans", weight, italic)->id; };
  EXPECT_TRUE(matcher_.MatchFamily("Helvetica", 400, false));
  EXPECT_EQ(id(100, false), regular->id);
  EXPECT_EQ(id(500, false), regular->id);
  EXPECT_NE(id(600, false), regular->id);
  EXPECT_EQ(id(600, false), id(900, false));
  EXPECT_NE(id(400, true), regular->id);
}

}  // namespace
}  // namespace bulkhead::browser
