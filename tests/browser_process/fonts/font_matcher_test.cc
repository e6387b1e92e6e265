#include "browser_process/fonts/font_matcher.h"

#include <fcntl.h>
#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <filesystem>
#include <format>

#include "base/files.h"
#include "tests/support/temp_folder.h"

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

// The same tables, stored and not compressed. https://www.w3.org/TR/WOFF/#OverallStructure
std::string WrapAsWoff(const std::string& sfnt) {
  const auto word = [](size_t value) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(std::byteswap(static_cast<uint32_t>(value)));
    return std::string(bytes.begin(), bytes.end());
  };
  const auto word_at = [&sfnt](size_t at) {
    return std::byteswap(std::bit_cast<uint32_t>(std::array{sfnt[at], sfnt[at + 1], sfnt[at + 2], sfnt[at + 3]}));
  };
  const size_t count = word_at(4) >> 16;
  const size_t growth = 32 + 4 * count;
  std::string woff = "wOFF" + sfnt.substr(0, 4) + word(sfnt.size() + growth) + word(count << 16) + word(sfnt.size());
  woff.resize(44);
  for (size_t at = 12; at < 12 + 16 * count; at += 16) {
    for (const size_t value : {size_t{word_at(at)}, word_at(at + 8) + growth}) woff += word(value);
    for (const size_t field : {12, 12, 4}) woff += word(word_at(at + field));
  }
  return woff + sfnt.substr(12 + 16 * count);
}

TEST_F(FontMatcherTest, AnInstalledWebFontIsPassedOver) {
  const std::optional<MatchedFont> font = matcher_.MatchFamily("Liberation Sans", 400, false);
  if (!font) GTEST_SKIP() << "Liberation Sans is not installed";
  const std::string sfnt = ReadFile("/proc/self/fd/" + std::to_string(font->fd.Get())).value();
  const testing::TempFolder folder;
  for (const auto& [name, bytes] : {std::pair("plain", sfnt), {"wrapped", WrapAsWoff(sfnt)}}) {
    folder.Write(std::format("{}/font", name), bytes);
    const std::string config =
        std::format("<fontconfig><dir>{0}/{1}</dir><cachedir>{0}/cache</cachedir></fontconfig>", folder.Path(), name);
    setenv("FONTCONFIG_FILE", folder.Write("fonts.conf", config).c_str(), 1);
    // With no font that can be used, the fallback configuration finds another.
    const MatchedFont found = FontMatcher().MatchCharacter('a', "").value();
    const std::string path = std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(found.fd.Get()));
    EXPECT_EQ(path.starts_with(folder.Path()), bytes == sfnt) << name;
  }
  unsetenv("FONTCONFIG_FILE");
}

}  // namespace
}  // namespace bulkhead::browser
