// Filters on pixels. Raster threads run them inside a layer, and the GPU process between layers.
// https://drafts.fxtf.org/filter-effects/#supported-filter-functions
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "base/geometry.h"

namespace bulkhead {

// Four rows, for red, green, blue and alpha. Each has a weight for those four channels, not premultiplied and from 0
// to 1, and then a constant. https://drafts.fxtf.org/filter-effects/#feColorMatrixElement
struct ColorMatrix {
  static ColorMatrix Saturate(float amount);
  static ColorMatrix Sepia(float amount);
  static ColorMatrix HueRotate(float degrees);
  // Each of red, green and blue times `slope`, plus `intercept`.
  static ColorMatrix Linear(float slope, float intercept);
  static ColorMatrix Opacity(float amount);
  static ColorMatrix LuminanceToAlpha();

  bool operator==(const ColorMatrix&) const = default;

  std::array<float, 20> values = {};
};

struct BlurFilter {
  bool operator==(const BlurFilter&) const = default;
  float deviation = 0;
};

struct DropShadowFilter {
  bool operator==(const DropShadowFilter&) const = default;
  PointF offset;
  float deviation = 0;
  uint32_t color = 0;  // Premultiplied.
};

using Filter = std::variant<ColorMatrix, BlurFilter, DropShadowFilter>;
using Filters = std::vector<Filter>;

// The same filters, for a picture that is drawn `scale` times as large.
Filters ScaleFilters(Filters filters, float scale);

// How far from a pixel the filters can carry its colour.
int FilterReach(std::span<const Filter> filters);
// How many pixels ApplyFilters() and FilterBackdrop() go over.
int64_t FilterWork(std::span<const Filter> filters, Size size);
int64_t BackdropWork(std::span<const Filter> filters, Size size);

// A wide blur leaves no detail, so what goes into it may be drawn this many times smaller. It is a power of 2.
int AllowedShrinking(std::span<const Filter> filters);

// Filters premultiplied pixels in place. All around them is taken to be transparent.
void ApplyFilters(std::span<const Filter> filters, std::span<uint32_t> pixels, Size size);

// Filters the part of a picture that lies behind something, which is all that the filters may see of it.
// https://drafts.fxtf.org/filter-effects-2/#BackdropFilterProperty
std::vector<uint32_t> FilterBackdrop(std::span<const Filter> filters, const uint32_t* first_pixel, size_t stride,
                                     Size size);

}  // namespace bulkhead
