#include "renderer_process/text/font.h"

#include <gtest/gtest.h>

#include "renderer_process/text/font_cache.h"
#include "renderer_process/text/text_run.h"
#include "tests/renderer_process/text/square_fonts.h"

namespace bulkhead::text {
namespace {

using testing::SquareFonts;

class FontTest : public ::testing::Test {
 protected:
  float Width(std::u16string_view text, const FontDescription& description = {.size = 10}) {
    return TextRun(*cache_.Get(description), text).Width();
  }

  SquareFonts fonts_;
  FontCache cache_{fonts_};
};

TEST_F(FontTest, RoundsEachVerticalMetric) {
  const FontMetrics& metrics = cache_.Get({.size = 13})->Metrics();
  EXPECT_EQ(metrics.ascent, 10);
  EXPECT_EQ(metrics.descent, 3);
  EXPECT_FLOAT_EQ(metrics.x_height, 10.4f);
}

TEST_F(FontTest, AdvancesAreNotRoundedButSizesAreCutToSixtyFourths) {
  EXPECT_FLOAT_EQ(Width(u"ab cd", {.size = 10.5f}), 52.5f);
  EXPECT_FLOAT_EQ(Width(u"a", {.size = 13.3333f}), 853.0f / 64);
}

TEST_F(FontTest, EqualDescriptionsShareAFontAndAskOnce) {
  const std::shared_ptr<Font> font = cache_.Get({.families = {"A"}});
  EXPECT_EQ(cache_.Get({.families = {"A"}}), font);
  cache_.Get({.size = 30, .families = {"A"}});
  EXPECT_EQ(fonts_.questions, 1);
  EXPECT_EQ(&font->Shape(u"word"), &font->Shape(u"word"));
}

TEST_F(FontTest, SkipsFamiliesThatAreNotInstalled) {
  EXPECT_EQ(cache_.Get({.families = {"Missing"}})->FaceFor('a')->typeface->Id(), SquareFonts::kMainId);
}

TEST_F(FontTest, FallsBackForMissingCharactersAndReportsTheirHeight) {
  const std::shared_ptr<Font> font = cache_.Get({.size = 10.25f});
  const TextRun run(*font, u"a中");
  const std::vector<ShapedGlyph> glyphs = run.Glyphs();
  ASSERT_EQ(glyphs.size(), 2u);
  EXPECT_EQ(glyphs[1].face->typeface->Id(), SquareFonts::kCjkId);
  EXPECT_FLOAT_EQ(run.Width(), 20.25f);
  EXPECT_EQ(run.Measure(0, 2).extent.descent, 4);
}

TEST_F(FontTest, OneQuestionServesAllIdeographs) {
  Width(u"中");
  const int questions = fonts_.questions;
  Width(u"文字の行");
  EXPECT_EQ(fonts_.questions, questions);
}

TEST_F(FontTest, ACharacterThatNoFontHasShowsAsAMissingGlyph) {
  EXPECT_EQ(cache_.Get({})->Shape(u"\U0001F600").glyphs.at(0).id, 0);
}

TEST_F(FontTest, AddsLetterAndWordSpacing) {
  EXPECT_FLOAT_EQ(Width(u"ab c", {.size = 10, .letter_spacing = 1, .word_spacing = 5}), 49);
}

TEST_F(FontTest, InvisibleCharactersTakeNoRoom) { EXPECT_FLOAT_EQ(Width(u"a\u00ADb\u200Bc"), 30); }

TEST_F(FontTest, SynthesizesSmallCapsBoldAndItalic) {
  EXPECT_FLOAT_EQ(Width(u"Aa", {.size = 10, .small_caps = true}), 17);
  EXPECT_EQ(cache_.Get({.weight = 700, .italic = true})->FaceFor('a')->synthesis, (Synthesis{true, true}));
}

TEST_F(FontTest, NeighbouringFullWidthPunctuationSharesItsBlank) {
  EXPECT_FLOAT_EQ(Width(u"（中）"), 30);
  EXPECT_FLOAT_EQ(Width(u"「中」)"), 35);
  EXPECT_FLOAT_EQ(Width(u"（中）。「文」"), 60);
}

TEST_F(FontTest, RightToLeftWordsRunLeftwardsAndJustificationWidensSpaces) {
  const std::shared_ptr<Font> font = cache_.Get({.size = 10});
  const std::vector<ShapedGlyph> glyphs = TextRun(*font, u"א בג", 0, 4, true).Glyphs(5);
  ASSERT_EQ(glyphs.size(), 3u);
  EXPECT_FLOAT_EQ(glyphs[0].offset.x, 35);
  EXPECT_FLOAT_EQ(glyphs[1].offset.x, 0);
}

TEST(TypefaceTest, OutlinesGrowDownwardsFromTheBaseline) {
  const auto typeface = Typeface::Load(*SquareFonts().MatchFamily("A", 400, false));
  const Path path = typeface->Outline(typeface->GlyphFor('a'), 10, {});
  const auto [top, bottom] = std::ranges::minmax(path.points, {}, &PointF::y);
  EXPECT_FLOAT_EQ(top.y, -8);
  EXPECT_FLOAT_EQ(bottom.y, 2);
}

TEST(TypefaceTest, RefusesWhatIsNoFont) { EXPECT_EQ(Typeface::Load(SquareFonts::Open(1, "not a font")), nullptr); }

TEST(FontWithoutFacesTest, TextHasAHeightButNoGlyphs) {
  struct NoFonts : FontSource {
    std::optional<FontFile> MatchFamily(std::string_view, int, bool) override { return std::nullopt; }
    std::optional<FontFile> MatchCharacter(char32_t, std::string_view) override { return std::nullopt; }
  } source;
  FontCache cache(source);
  const std::shared_ptr<Font> font = cache.Get({});
  EXPECT_GT(font->Metrics().Height(), 0);
  EXPECT_TRUE(font->Shape(u"a").glyphs.empty());
}

TEST_F(FontTest, CursiveScriptsTakeNoLetterSpacing) {
  const FontDescription spaced = {.size = 10, .letter_spacing = 5};
  EXPECT_EQ(Width(u"ab", spaced), 30);
  EXPECT_EQ(Width(u"\u0628\u0628", spaced), Width(u"\u0628\u0628"));
}

}  // namespace
}  // namespace bulkhead::text
