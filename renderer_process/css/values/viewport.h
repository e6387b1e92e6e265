#pragma once

#include "base/geometry.h"

namespace bulkhead::css {

// Its size in CSS pixels, and how many of the device's pixels each of those is across.
struct Viewport : SizeF {
  Viewport(SizeF size = {}, float device_scale = 1, bool prints = false)
      : SizeF(size), scale(device_scale), is_print(prints) {}
  bool operator==(const Viewport&) const = default;

  float scale;
  bool is_print;  // The media type.
};

}  // namespace bulkhead::css
