#include <gmock/gmock.h>

#include "renderer_process/text/bidi.h"
#include "renderer_process/text/characters.h"
#include "renderer_process/text/line_break_finder.h"

namespace bulkhead::text {
namespace {

using ::testing::ElementsAre;

// The text with a bar at each opportunity.
std::u16string Breaks(std::u16string_view text, WordBreaking breaking = WordBreaking::kNormal) {
  const std::string language;
  LineBreakFinder finder(text, language);
  std::u16string marked;
  for (size_t at = 0; at < text.size(); ++at) {
    if (at > 0 && finder.CanBreakAt(at, breaking)) marked += u'|';
    marked += text[at];
  }
  return marked;
}

TEST(LineBreakFinderTest, BreaksAfterSpacesAndHyphens) {
  EXPECT_EQ(Breaks(u"one  two-three"), u"one  |two-|three");
  EXPECT_EQ(Breaks(u"a\u00A0b c"), u"a\u00A0b |c");
  EXPECT_EQ(Breaks(u"x -1 2020-01"), u"x |-1 |2020-|01");
}

TEST(LineBreakFinderTest, KeepsPathsAndCallsWhole) { EXPECT_EQ(Breaks(u"/usr/bin/f(x).y?z"), u"/usr/bin/f(x).y?|z"); }

TEST(LineBreakFinderTest, BreaksBetweenIdeographsButNotBeforeClosingPunctuation) {
  EXPECT_EQ(Breaks(u"中文。「字」a"), u"中|文。|「字」|a");
  EXPECT_EQ(Breaks(u"キュー"), u"キ|ュ|ー");
}

TEST(LineBreakFinderTest, FollowsWordBreak) {
  EXPECT_EQ(Breaks(u"abc.", WordBreaking::kBreakAll), u"a|b|c.");
  EXPECT_EQ(Breaks(u"中文 한글", WordBreaking::kKeepAll), u"中文 |한글");
}

TEST(BidiTest, ResolvesLevelsAndReorders) {
  EXPECT_FALSE(MayHaveRightToLeft(u"abc 中"));
  EXPECT_TRUE(MayHaveRightToLeft(u"aא"));
  const BidiLevels bidi = ResolveBidiLevels(u"aאב1", false);
  EXPECT_THAT(bidi.levels, ElementsAre(0, 1, 1, 2));
  EXPECT_THAT(VisualOrder(bidi.levels), ElementsAre(0, 3, 2, 1));
  EXPECT_TRUE(ResolveBidiLevels(u"1 א", std::nullopt).rtl);
}

TEST(CharactersTest, MapsCase) {
  EXPECT_EQ(ToUpperCase(u"straße", ""), u"STRASSE");
  EXPECT_EQ(ToLowerCase(u"I", "tr"), u"ı");
  EXPECT_EQ(Capitalize(u"nd it's a-b", u'a'), u"nd It's A-B");
}

TEST(CharactersTest, ClustersKeepMarksAndSurrogatePairs) {
  EXPECT_EQ(EndOfCluster(u"e\u0301x", 0), 2u);
  EXPECT_EQ(EndOfCluster(u"\U0001F600x", 0), 2u);
}

}  // namespace
}  // namespace bulkhead::text
