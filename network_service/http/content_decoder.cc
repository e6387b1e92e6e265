#include "network_service/http/content_decoder.h"

#define ZLIB_CONST
#include <brotli/decode.h>
#include <zlib.h>

#include <array>

#include "base/ascii.h"

namespace bulkhead::network {
namespace {

class IdentityDecoder final : public ContentDecoder {
 public:
  std::optional<std::string_view> Next(std::string_view& input) override {
    const std::string_view piece = input.substr(0, kMaxPieceSize);
    input.remove_prefix(piece.size());
    return piece;
  }
};

class ZlibDecoder final : public ContentDecoder {
 public:
  ~ZlibDecoder() override { inflateEnd(&stream_); }

  std::optional<std::string_view> Next(std::string_view& input) override {
    if (!stream_.state) {
      if (input.empty()) return "";
      // "deflate" should have zlib's header, but many servers leave it out. With 32 added, zlib takes gzip's too.
      const bool has_header = input[0] == 0x1F || (input[0] & 0x0F) == Z_DEFLATED;
      if (inflateInit2(&stream_, has_header ? MAX_WBITS + 32 : -MAX_WBITS) != Z_OK) return std::nullopt;
    }
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = input.size();
    stream_.next_out = reinterpret_cast<Bytef*>(piece_.data());
    stream_.avail_out = piece_.size();
    const int result = inflate(&stream_, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_BUF_ERROR && result != Z_STREAM_END) return std::nullopt;
    // Whatever follows the end is ignored.
    input.remove_prefix(input.size() - (result == Z_STREAM_END ? 0 : stream_.avail_in));
    return std::string_view(piece_.data(), piece_.size() - stream_.avail_out);
  }

 private:
  z_stream stream_ = {};
  std::array<char, kMaxPieceSize> piece_;
};

class BrotliDecoder final : public ContentDecoder {
 public:
  ~BrotliDecoder() override { BrotliDecoderDestroyInstance(state_); }

  std::optional<std::string_view> Next(std::string_view& input) override {
    const auto* next_in = reinterpret_cast<const uint8_t*>(input.data());
    size_t available_in = input.size();
    auto* next_out = reinterpret_cast<uint8_t*>(piece_.data());
    size_t available_out = piece_.size();
    const BrotliDecoderResult result =
        BrotliDecoderDecompressStream(state_, &available_in, &next_in, &available_out, &next_out, nullptr);
    if (result == BROTLI_DECODER_RESULT_ERROR) return std::nullopt;
    input.remove_prefix(input.size() - (result == BROTLI_DECODER_RESULT_SUCCESS ? 0 : available_in));
    return std::string_view(piece_.data(), piece_.size() - available_out);
  }

 private:
  BrotliDecoderState* state_ = BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
  std::array<char, kMaxPieceSize> piece_;
};

// For "Content-Encoding: gzip, br": `first` undoes the coding that was applied last.
class ChainedDecoder final : public ContentDecoder {
 public:
  ChainedDecoder(std::unique_ptr<ContentDecoder> first, std::unique_ptr<ContentDecoder> second)
      : first_(std::move(first)), second_(std::move(second)) {}

  std::optional<std::string_view> Next(std::string_view& input) override {
    for (;;) {
      if (const auto piece = second_->Next(between_); !piece || !piece->empty()) return piece;
      const std::optional<std::string_view> more = first_->Next(input);
      if (!more || more->empty()) return more;
      between_ = *more;
    }
  }

 private:
  std::unique_ptr<ContentDecoder> first_;
  std::unique_ptr<ContentDecoder> second_;
  std::string_view between_;
};

std::unique_ptr<ContentDecoder> DecoderForCoding(std::string_view coding) {
  if (coding == "gzip" || coding == "x-gzip" || coding == "deflate") return std::make_unique<ZlibDecoder>();
  if (coding == "br") return std::make_unique<BrotliDecoder>();
  return nullptr;
}

}  // namespace

std::unique_ptr<ContentDecoder> ContentDecoder::For(const HttpHeaders& headers) {
  constexpr size_t kMaxCodings = 4;
  const std::vector<std::string> codings = headers.GetAndSplit("Content-Encoding");
  std::unique_ptr<ContentDecoder> chain;
  for (const std::string& coding : codings) {
    std::unique_ptr<ContentDecoder> outer = DecoderForCoding(ToAsciiLower(coding));
    if (!outer || codings.size() > kMaxCodings) return std::make_unique<IdentityDecoder>();
    chain = chain ? std::make_unique<ChainedDecoder>(std::move(outer), std::move(chain)) : std::move(outer);
  }
  return chain ? std::move(chain) : std::make_unique<IdentityDecoder>();
}

}  // namespace bulkhead::network
