#include "base/encoding.h"

#include <gtest/gtest.h>

#include "base/encoding_labels.h"
#include "base/unicode.h"

namespace bulkhead {

TEST(EncodingTest, FindsLabelsInAnyCase) {
  EXPECT_EQ(Encoding::ForLabel(" Latin1\n"), Encoding::Windows1252());
  EXPECT_EQ(Encoding::ForLabel("GB2312")->Name(), "GBK");
  EXPECT_FALSE(Encoding::ForLabel(""));
  EXPECT_FALSE(Encoding::ForLabel("utf-7"));
}

TEST(EncodingTest, EveryEncodingHasADecoder) {
  for (const EncodingRecord& record : kEncodings) {
    EXPECT_FALSE(Encoding::ForLabel(record.name)->Decode("ab").empty()) << record.name;
  }
}

TEST(EncodingTest, AStreamMayBeCutAnywhere) {
  TextDecoder decoder(Encoding::Utf8());
  std::u16string text;
  for (const char byte : std::string_view("\xEF\xBB\xBF"
                                          "a😀\uFEFF")) {
    EXPECT_TRUE(decoder.Decode({&byte, 1}, false, text));
  }
  EXPECT_FALSE(decoder.Decode("\xE2\x82", true, text));
  EXPECT_EQ(Utf16ToUtf8(text), "a😀\uFEFF\uFFFD");
}

TEST(EncodingTest, AByteOrderMarkOverridesTheLabel) {
  EXPECT_EQ(Utf16ToUtf8(Encoding::Windows1252().Decode(std::string_view("\xFF\xFE\xAC\x20", 4))), "€");
}

TEST(EncodingTest, ABadLeadByteCannotSwallowAQuote) {
  for (const char* label : {"shift_jis", "gbk", "big5", "euc-kr", "euc-jp"}) {
    EXPECT_EQ(Utf16ToUtf8(Encoding::ForLabel(label)->Decode("\xE0\"")), "\uFFFD\"") << label;
  }
}

}  // namespace bulkhead
