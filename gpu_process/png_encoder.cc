// https://www.w3.org/TR/png-3/
#include "gpu_process/png_encoder.h"

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <new>
#include <string_view>
#include <utility>

#include "base/trace_event.h"
#include "gpu_process/kernels.h"

namespace bulkhead::gpu {
namespace {

// The fastest level. Pages are mostly flat colour and repeated glyphs, which even it packs well.
constexpr int kDeflateLevel = 1;
// The signature, the header chunk, and the data chunk's length and type.
constexpr size_t kBeforeData = 8 + (12 + 13) + 8;
// Its checksum, and the end chunk.
constexpr size_t kAfterData = 4 + 12;

void PackRgbaRow(const uint32_t* pixels, uint8_t* out, size_t count) {
  for (const uint32_t pixel : std::span(pixels, count)) {
    for (const int shift : {16, 8, 0, 24}) *out++ = static_cast<uint8_t>(pixel >> shift);
  }
}

class PngWriter {
 public:
  explicit PngWriter(uint8_t* out) : at_(out) {}

  uint8_t* Position() const { return at_; }
  void Skip(size_t count) { at_ += count; }
  void Write(std::string_view bytes) { at_ = std::ranges::copy(bytes, at_).out; }
  void Write(uint32_t number) {
    for (const int shift : {24, 16, 8, 0}) *at_++ = static_cast<uint8_t>(number >> shift);
  }

  // A length, the type, what `write_data` adds, and a checksum of all but the length.
  void WriteChunk(std::string_view type, const auto& write_data) {
    PngWriter length = *this;
    uint8_t* start = at_ += 4;
    Write(type);
    write_data();
    length.Write(static_cast<uint32_t>(at_ - start - type.size()));
    Write(libdeflate_crc32(0, start, at_ - start));
  }

 private:
  uint8_t* at_;
};

}  // namespace

PngEncoder::PngEncoder(Size size, bool comes_in_strips, bool has_alpha)
    : size_(size), has_alpha_(has_alpha), raw_size_((1 + (has_alpha ? 4UL : 3UL) * size.width) * size.height) {
  raw_.reset(new (std::nothrow) uint8_t[comes_in_strips ? raw_size_ / size.height : raw_size_]);
  // Only the pages that the file reaches take memory.
  bound_ = std::max<size_t>(libdeflate_zlib_compress_bound(nullptr, raw_size_), compressBound(raw_size_));
  if (raw_) region_ = ipc::SharedMemory::Create(kBeforeData + bound_ + kAfterData);
  if (!region_ || !comes_in_strips) return;
  stream_ = std::make_unique<z_stream>();
  stream_->next_out = Data();
  stream_->avail_out = static_cast<uInt>(bound_);
  if (deflateInit(stream_.get(), kDeflateLevel) != Z_OK) region_.reset();
}

PngEncoder::~PngEncoder() {
  if (stream_) deflateEnd(stream_.get());
}

uint8_t* PngEncoder::Data() const { return reinterpret_cast<uint8_t*>(region_->Bytes().data()) + kBeforeData; }

// Each row is a filter type and then its pixels. The type is "none": a repeated glyph then repeats exactly.
void PngEncoder::AddRows(std::span<const uint32_t> rows) {
  for (; region_ && !rows.empty(); rows = rows.subspan(size_.width)) {
    raw_[raw_used_] = 0;
    (has_alpha_ ? PackRgbaRow : PackRgbRow)(rows.data(), &raw_[raw_used_ + 1], size_.width);
    raw_used_ += raw_size_ / size_.height;
    if (!stream_) continue;
    stream_->next_in = raw_.get();
    stream_->avail_in = static_cast<uInt>(std::exchange(raw_used_, 0));
    deflate(stream_.get(), Z_NO_FLUSH);
  }
}

// 0 if it fails.
size_t PngEncoder::Compress() {
  if (stream_) return deflate(stream_.get(), Z_FINISH) == Z_STREAM_END ? stream_->total_out : 0;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kDeflateLevel), libdeflate_free_compressor);
  return compressor ? libdeflate_zlib_compress(compressor.get(), raw_.get(), raw_size_, Data(), bound_) : 0;
}

std::optional<EncodedImage> PngEncoder::Finish() {
  const trace::Scope traced("rendering", "encode PNG");
  const size_t data_size = region_ ? Compress() : 0;
  if (data_size == 0) return std::nullopt;
  uint8_t* start = Data() - kBeforeData;
  PngWriter writer(start);
  writer.Write("\x89PNG\r\n\x1a\n");
  writer.WriteChunk("IHDR", [&] {
    writer.Write(size_.width);
    writer.Write(size_.height);
    writer.Write({has_alpha_ ? "\x08\x06\0\0\0" : "\x08\x02\0\0\0", 5});  // 8 bits a channel, and no interlacing.
  });
  writer.WriteChunk("IDAT", [&] { writer.Skip(data_size); });
  writer.WriteChunk("IEND", [] {});
  return EncodedImage{region_->TakeDescriptor(), static_cast<size_t>(writer.Position() - start)};
}

}  // namespace bulkhead::gpu
