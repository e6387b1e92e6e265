// https://www.w3.org/TR/png-3/
#include "gpu_process/png_encoder.h"

#include <libdeflate.h>

#include <algorithm>
#include <memory>
#include <new>
#include <string_view>

#include "base/trace_event.h"
#include "gpu_process/kernels.h"

namespace bulkhead::gpu {
namespace {

// The fastest level. Pages are mostly flat colour and repeated glyphs, which even it packs well.
constexpr int kDeflateLevel = 1;
// The signature, and the header, data and end chunks without the data.
constexpr size_t kPngOverhead = 8 + (12 + 13) + 12 + 12;

// Each row is a filter type and then its pixels. The type is "none": a repeated glyph then repeats exactly.
uint8_t* WriteScanlines(std::span<const uint32_t> rows, size_t width, uint8_t* out) {
  for (; !rows.empty(); rows = rows.subspan(width), out += 3 * width) {
    *out++ = 0;
    PackRgbRow(rows.data(), out, width);
  }
  return out;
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

std::optional<EncodedPng> EncodePng(Size size, const std::function<void(const RowSink&)>& draw) {
  const size_t raw_size = (1 + size_t{3} * size.width) * size.height;
  const std::unique_ptr<uint8_t[]> raw(new (std::nothrow) uint8_t[raw_size]);
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kDeflateLevel), libdeflate_free_compressor);
  // Only the pages that the file reaches take memory.
  const size_t bound = libdeflate_zlib_compress_bound(nullptr, raw_size);
  std::optional<ipc::SharedMemory> region = ipc::SharedMemory::Create(kPngOverhead + bound);
  if (!raw || !compressor || !region) return std::nullopt;
  uint8_t* out = raw.get();
  draw([&](std::span<const uint32_t> rows) { out = WriteScanlines(rows, size.width, out); });
  const trace::Scope traced("rendering", "encode PNG");

  auto* start = reinterpret_cast<uint8_t*>(region->Bytes().data());
  PngWriter writer(start);
  writer.Write("\x89PNG\r\n\x1a\n");
  writer.WriteChunk("IHDR", [&] {
    writer.Write(size.width);
    writer.Write(size.height);
    writer.Write({"\x08\x02\0\0\0", 5});  // 8 bits a channel, RGB, and no interlacing.
  });
  writer.WriteChunk("IDAT", [&] {
    writer.Skip(libdeflate_zlib_compress(compressor.get(), raw.get(), raw_size, writer.Position(), bound));
  });
  writer.WriteChunk("IEND", [] {});
  return EncodedPng{region->TakeDescriptor(), static_cast<size_t>(writer.Position() - start)};
}

}  // namespace bulkhead::gpu
