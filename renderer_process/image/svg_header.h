#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "base/geometry.h"

namespace bulkhead::image {

// An SVG file larger than this is refused.
inline constexpr size_t kMaxSvgSize = size_t{64} << 20;

// What an image says of its own size, which for an SVG may be little.
// https://drafts.csswg.org/css-images-3/#natural-dimensions
struct NaturalSize {
  // Fills in what it leaves open. https://drafts.csswg.org/css-images-3/#default-sizing
  SizeF Concrete(SizeF default_size) const;

  std::optional<float> width = {};
  std::optional<float> height = {};
  float ratio = 0;  // Width over height, or 0 for none.
};

// Absent unless the bytes are well-formed XML whose root is <svg>.
std::optional<NaturalSize> ReadSvgSize(std::string_view bytes);

}  // namespace bulkhead::image
