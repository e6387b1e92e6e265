#include "renderer_process/text/woff.h"

#include <woff2/decode.h>
#include <zlib.h>

#include <cstdint>
#include <string_view>

namespace bulkhead::text {
namespace {

uint32_t BigEndianAt(std::string_view bytes, size_t offset, size_t size = 4) {
  uint32_t number = 0;
  for (const char byte : bytes.substr(offset, size)) number = number << 8 | static_cast<uint8_t>(byte);
  return number;
}

void AppendBigEndian(std::string& out, uint32_t number) {
  for (int shift = 24; shift >= 0; shift -= 8) out += static_cast<char>(number >> shift);
}

// https://www.w3.org/TR/WOFF/#OverallStructure
std::optional<std::string> UnpackWoff(std::string_view woff) {
  constexpr size_t kHeaderSize = 44;
  constexpr size_t kEntrySize = 20;
  if (woff.size() < kHeaderSize) return std::nullopt;
  const uint32_t count = BigEndianAt(woff, 12, 2);
  if (woff.size() < kHeaderSize + count * kEntrySize) return std::nullopt;

  // The hints for a binary search, which end an OpenType header, are left at zero: HarfBuzz works out its own.
  std::string directory(woff.substr(4, 4));
  directory.append(woff.substr(12, 2)).append(6, '\0');
  const size_t first_table = directory.size() + count * size_t{16};
  std::string tables;
  for (uint32_t index = 0; index < count; ++index) {
    const std::string_view entry = woff.substr(kHeaderSize + index * kEntrySize, kEntrySize);
    const size_t offset = BigEndianAt(entry, 4);
    const size_t packed_size = BigEndianAt(entry, 8);
    const size_t size = BigEndianAt(entry, 12);
    const size_t start = tables.size();
    if (offset + packed_size > woff.size() || start + size > kMaxWebFontSize) return std::nullopt;
    if (packed_size == size) {
      tables += woff.substr(offset, size);
    } else {
      tables.resize(start + size);
      uLongf unpacked = size;
      const auto* packed = reinterpret_cast<const Bytef*>(woff.data() + offset);
      if (uncompress(reinterpret_cast<Bytef*>(tables.data() + start), &unpacked, packed, packed_size) != Z_OK)
        return std::nullopt;
    }
    tables.resize((tables.size() + 3) / 4 * 4);
    directory.append(entry.substr(0, 4)).append(entry.substr(16, 4));
    AppendBigEndian(directory, first_table + start);
    AppendBigEndian(directory, size);
  }
  return directory + tables;
}

std::optional<std::string> UnpackWoff2(std::string_view woff) {
  const auto* bytes = reinterpret_cast<const uint8_t*>(woff.data());
  if (woff2::ComputeWOFF2FinalSize(bytes, woff.size()) > kMaxWebFontSize) return std::nullopt;
  std::string font;
  woff2::WOFF2StringOut out(&font);
  out.SetMaxSize(kMaxWebFontSize);
  return woff2::ConvertWOFF2ToTTF(bytes, woff.size(), &out) ? std::optional(std::move(font)) : std::nullopt;
}

}  // namespace

std::optional<std::string> UnpackFont(std::string bytes) {
  if (bytes.size() > kMaxWebFontSize) return std::nullopt;
  if (bytes.starts_with("wOFF")) return UnpackWoff(bytes);
  if (bytes.starts_with("wOF2")) return UnpackWoff2(bytes);
  return bytes;
}

}  // namespace bulkhead::text
