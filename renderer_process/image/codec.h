#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/geometry.h"

namespace bulkhead::image {

// One file format.
struct Codec {
  // https://mimesniff.spec.whatwg.org/#matching-an-image-type-pattern
  bool (*has_signature)(std::string_view bytes);
  // From the header alone. Absent if that is damaged.
  std::optional<Size> (*read_size)(std::string_view bytes);
  // Fills as much as it can of `pixels`, which start out transparent. `size` is what read_size() gave.
  void (*decode)(std::string_view bytes, Size size, std::span<uint32_t> pixels);
};

extern const Codec kPngCodec;
extern const Codec kJpegCodec;
extern const Codec kGifCodec;
extern const Codec kIcoCodec;
extern const Codec kWebpCodec;

inline const uint8_t* BytesOf(std::string_view bytes) { return reinterpret_cast<const uint8_t*>(bytes.data()); }

}  // namespace bulkhead::image
