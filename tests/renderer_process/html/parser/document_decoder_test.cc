#include "renderer_process/html/parser/document_decoder.h"

#include <gtest/gtest.h>

#include "tests/renderer_process/html/parser/dat_file.h"

namespace bulkhead::html {
namespace {

struct Decoded {
  std::string encoding;
  std::string text;
};

Decoded DecodeInChunks(std::string_view bytes, size_t chunk, std::optional<Encoding> declared = {}) {
  DocumentDecoder decoder(declared, Encoding::Windows1252(), DocumentDecoder::Syntax::kHtml);
  DomStringBuilder text;
  for (size_t at = 0; at < bytes.size(); at += chunk) text.Append(decoder.Decode(bytes.substr(at, chunk), false));
  text.Append(decoder.Decode({}, true));
  return {std::string(decoder.GetEncoding().Name()), text.View().ToUtf8()};
}

TEST(DocumentDecoderTest, PassesHtml5libHoweverTheBytesAreSplit) {
  const std::optional<std::string> folder = testing::SharedData("html5lib/encoding");
  if (!folder) GTEST_SKIP();
  int count = 0;
  for (const std::string& path : testing::ListFiles(*folder, ".dat")) {
    for (const testing::DatCase& test : testing::ReadDatFile(path)) {
      ++count;
      const Decoded whole = DecodeInChunks(test.at("data"), 1 << 20);
      const Decoded split = DecodeInChunks(test.at("data"), 1);
      EXPECT_EQ(whole.encoding, Encoding::ForLabel(test.at("encoding"))->Name()) << test.at("data");
      EXPECT_EQ(split.encoding, whole.encoding) << test.at("data");
      EXPECT_EQ(split.text, whole.text);
    }
  }
  EXPECT_GT(count, 80);
}

TEST(DocumentDecoderTest, DecodesEastAsianEncodings) {
  EXPECT_EQ(DecodeInChunks("<title>\xD6\xD0</title><meta charset=gb2312>", 1).text,
            "<title>中</title><meta charset=gb2312>");
  EXPECT_EQ(DecodeInChunks("<meta charset=big5>\xA4\xA4", 1).text, "<meta charset=big5>中");
  EXPECT_EQ(DecodeInChunks("<meta charset=shift_jis>\x92\x86", 1).text, "<meta charset=shift_jis>中");
}

TEST(DocumentDecoderTest, TrustsTheBomThenTheHeaderThenTheMeta) {
  const std::optional<Encoding> header = Encoding::ForLabel("koi8-r");
  EXPECT_EQ(DecodeInChunks("\xEF\xBB\xBF<meta charset=big5>", 1, header).encoding, "UTF-8");
  EXPECT_EQ(DecodeInChunks("<meta charset=big5>", 1, header).encoding, "KOI8-R");
  EXPECT_EQ(DecodeInChunks("<?xml encoding='gbk'?><meta charset=big5>", 1).encoding, "Big5");
  EXPECT_EQ(DecodeInChunks("<?xml encoding='gbk'?><p>", 1).encoding, "GBK");
  EXPECT_EQ(DecodeInChunks(std::string_view("\xFF\xFEh\0i\0", 6), 1).text, "hi");
}

TEST(DocumentDecoderTest, PassesAsciiOnBeforeTheEncodingIsKnown) {
  DocumentDecoder decoder({}, Encoding::Windows1252(), DocumentDecoder::Syntax::kHtml);
  EXPECT_EQ(decoder.Decode("<p>caf\xE9", false).ToUtf8(), "<p>caf");
  EXPECT_EQ(decoder.Decode({}, true).ToUtf8(), "é");
}

}  // namespace
}  // namespace bulkhead::html
