#include "renderer_process/platform/dom_string.h"

#include <gtest/gtest.h>

#include "base/ascii.h"

namespace bulkhead {

TEST(DomStringTest, AppendingLeavesCopiesAloneAndWidensWhenItMust) {
  DomString text = "a";
  text.Append("b");
  const DomString copy = text;
  text.Append("c");
  text.Append(DomString::FromUtf8("漢"));
  text.Append("d");
  EXPECT_EQ(copy.ToUtf8(), "ab");
  EXPECT_EQ(text.ToUtf8(), "abc漢d");
}

TEST(DomStringTest, UsesOneByteAUnitWhenItCan) {
  EXPECT_TRUE(DomString::FromUtf8("café").View().IsLatin1());
  EXPECT_FALSE(DomString::FromUtf8("€").View().IsLatin1());
  EXPECT_EQ(DomString::FromUtf8("café").ToUtf8(), "café");
}

TEST(DomStringTest, ComparesAndHashesAcrossWidths) {
  const std::u16string wide = u"Abc";
  const DomString narrow = "Abc";
  EXPECT_TRUE(narrow == DomStringView(wide));
  EXPECT_TRUE(narrow == "Abc");
  EXPECT_TRUE(narrow == DomString("Abc"));
  EXPECT_EQ(HashOf(narrow), HashOf(wide));
  EXPECT_TRUE(EqualsIgnoringAsciiCase(wide, "aBC"));
  EXPECT_EQ(DomStringView(wide).Find("bc"), 1u);
  EXPECT_TRUE(std::ranges::any_of(narrow, IsAsciiUpper));
}

TEST(DomStringTest, KeepsALoneSurrogateUntilUtf8) {
  const DomString half(std::u16string(1, 0xD800));
  EXPECT_EQ(half[0], 0xD800);
  EXPECT_EQ(half.ToUtf8(), "\uFFFD");
}

TEST(DomStringTest, BuilderWidensMidway) {
  DomStringBuilder builder;
  builder.AppendUtf8("é ");
  builder.AppendCodePoint(0x1F600);
  builder.Append("!");
  EXPECT_EQ(builder.Build().ToUtf8(), "é 😀!");
}

TEST(DomStringTest, SplitsAndTrims) {
  const std::vector<DomStringView> words = SplitOnAsciiWhitespace(" a\tbc \n");
  ASSERT_EQ(words.size(), 2u);
  EXPECT_TRUE(words[1] == "bc");
  EXPECT_TRUE(TrimAsciiWhitespace(DomStringView(" a b ")) == "a b");
}

TEST(DomStringBuilderTest, TakeHandsOverItsBufferAndStartsAfresh) {
  DomStringBuilder builder;
  for (int count = 0; count < 100; ++count) builder.Append("ab");
  builder.Append(u'\u4E2D');
  const DomString wide = builder.Take();
  builder.Append(u'\u4E2D');
  builder.Clear();
  builder.Append("c");
  const DomString narrow = builder.Take();
  EXPECT_EQ(wide.View().Substring(198).ToUtf8(), "ab中");
  EXPECT_TRUE(narrow == "c" && narrow.View().IsLatin1());
  EXPECT_TRUE(builder.Take().empty());
}

}  // namespace bulkhead
