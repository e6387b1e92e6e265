#pragma once

#include <map>
#include <string>

#include "base/geometry.h"

namespace bulkhead::css {

// What media queries find, where that is not the usual screen.
struct MediaSettings {
  auto operator<=>(const MediaSettings&) const = default;

  std::string type = "screen";
  std::map<std::string, std::string, std::less<>> features = {};
};

// Its size in CSS pixels, and how many of the device's pixels each of those is across.
struct Viewport : SizeF {
  Viewport(SizeF size = {}, float device_scale = 1) : SizeF(size), scale(device_scale) {}
  bool operator==(const Viewport&) const = default;

  float scale;
  const MediaSettings* media = nullptr;  // Equal settings have one address, and are never freed.
  bool is_print = false;                 // It is being printed, whatever type `media` has.
  bool shows_scrollbars = false;
};

}  // namespace bulkhead::css
