#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/geometry.h"

namespace bulkhead::image {

// How a camera was held: what must be done to the stored pixels to set the picture upright.
// https://drafts.csswg.org/css-images-3/#the-image-orientation
struct Orientation {
  // From the Exif segment of a JPEG file. Upright if there is none.
  static Orientation OfJpeg(std::string_view bytes);

  bool operator==(const Orientation&) const = default;
  Size Apply(Size size) const { return transposes ? Size{size.height, size.width} : size; }
  void Apply(std::span<const uint32_t> stored, Size stored_size, std::span<uint32_t> upright) const;

  // The flips come first.
  bool flips_x = false;
  bool flips_y = false;
  bool transposes = false;
};

}  // namespace bulkhead::image
