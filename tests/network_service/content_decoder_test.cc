#include "network_service/http/content_decoder.h"

#include <brotli/encode.h>
#include <gtest/gtest.h>
#include <zlib.h>

namespace bulkhead::network {
namespace {

std::string Deflate(const std::string& text) {
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  compress(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()), text.size());
  return bytes.substr(0, size);
}

std::string Brotli(const std::string& text) {
  size_t size = BrotliEncoderMaxCompressedSize(text.size());
  std::string bytes(size, '\0');
  BrotliEncoderCompress(4, 22, BROTLI_MODE_GENERIC, text.size(), reinterpret_cast<const uint8_t*>(text.data()), &size,
                        reinterpret_cast<uint8_t*>(bytes.data()));
  return bytes.substr(0, size);
}

// Feeds `bytes` one at a time.
std::optional<std::string> DecodeBody(std::string_view coding, std::string_view bytes) {
  HttpHeaders headers;
  headers.Append("Content-Encoding", coding);
  const std::unique_ptr<ContentDecoder> decoder = ContentDecoder::For(headers);
  std::string text;
  for (const char& byte : bytes) {
    std::string_view input(&byte, 1);
    for (std::optional<std::string_view> piece; (piece = decoder->Next(input)) != ""; text += *piece) {
      if (!piece) return std::nullopt;
      EXPECT_LE(piece->size(), ContentDecoder::kMaxPieceSize);
    }
  }
  return text;
}

}  // namespace

TEST(ContentDecoderTest, UndoesEachCodingInPieces) {
  const std::string text = std::string(100'000, 'a') + "end";
  EXPECT_TRUE(DecodeBody("deflate", Deflate(text)) == text);
  EXPECT_TRUE(DecodeBody("deflate", Deflate(text).substr(2)) == text) << "without zlib's header";
  EXPECT_TRUE(DecodeBody("BR", Brotli(text) + "trailing") == text);
  EXPECT_TRUE(DecodeBody("deflate, br", Brotli(Deflate(text))) == text);
  EXPECT_EQ(DecodeBody("utf-8", "as is"), "as is");
}

TEST(ContentDecoderTest, ACorruptBodyIsAnError) { EXPECT_FALSE(DecodeBody("gzip", "\x1F not gzip")); }

}  // namespace bulkhead::network
