#include "base/graphics/filter.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/graphics/blur.h"
#include "base/graphics/pixels.h"

namespace bulkhead {
namespace {

// The margin that a tile must draw around itself grows with the reach.
constexpr int kMaxFilterReach = 1024;

using RgbWeights = std::array<float, 9>;
constexpr RgbWeights kKeepRgb = {1, 0, 0, 0, 1, 0, 0, 0, 1};
constexpr RgbWeights kGrayRgb = {.213, .715, .072, .213, .715, .072, .213, .715, .072};

ColorMatrix MixRgb(const RgbWeights& from, const RgbWeights& to, float share) {
  ColorMatrix matrix;
  for (size_t i = 0; i < 9; ++i) matrix.values[i / 3 * 5 + i % 3] = std::lerp(from[i], to[i], share);
  matrix.values[18] = 1;
  return matrix;
}

uint32_t TransformPixel(const ColorMatrix& matrix, uint32_t pixel) {
  const auto alpha = static_cast<float>(pixel >> 24);
  const float unit = alpha > 0 ? 1 / alpha : 0;
  const std::array<float, 4> in = {(pixel >> 16 & 0xff) * unit, (pixel >> 8 & 0xff) * unit, (pixel & 0xff) * unit,
                                   alpha / 255};
  const auto channel = [&](size_t row) {
    const float* weights = &matrix.values[row * 5];
    const float sum = weights[0] * in[0] + weights[1] * in[1] + weights[2] * in[2] + weights[3] * in[3] + weights[4];
    return sum > 0 ? std::min(sum, 1.0f) : 0;
  };
  const float new_alpha = channel(3) * 255;
  const auto byte = [](float value) { return static_cast<uint32_t>(value + 0.5f); };  // NOLINT(*-incorrect-roundings)
  return byte(new_alpha) << 24 | byte(channel(0) * new_alpha) << 16 | byte(channel(1) * new_alpha) << 8 |
         byte(channel(2) * new_alpha);
}

void RunFilter(const ColorMatrix& matrix, std::span<uint32_t> pixels, Size) {
  // Pages have long runs of one colour.
  uint32_t last = 0;
  uint32_t result = TransformPixel(matrix, last);
  for (uint32_t& pixel : pixels) {
    if (pixel != last) result = TransformPixel(matrix, last = pixel);
    pixel = result;
  }
}

void RunFilter(const BlurFilter& blur, std::span<uint32_t> pixels, Size size) { Blur(pixels, size, blur.deviation); }

Point WholeOffsetOf(const DropShadowFilter& shadow) {
  const auto whole = [](float px) {
    return static_cast<int>(std::lround(std::fmin(std::fmax(px, -kMaxFilterReach), kMaxFilterReach)));
  };
  return {whole(shadow.offset.x), whole(shadow.offset.y)};
}

void RunFilter(const DropShadowFilter& shadow, std::span<uint32_t> pixels, Size size) {
  const Point offset = WholeOffsetOf(shadow);
  const Rect whole = Rect::At({}, size);
  const Rect area = whole.Translated(offset).Intersection(whole);
  std::vector<uint32_t> cast(pixels.size());
  for (int y = area.y; y < area.Bottom(); ++y) {
    for (int x = area.x; x < area.Right(); ++x) {
      cast[y * size.width + x] = ScalePixel(shadow.color, pixels[(y - offset.y) * size.width + x - offset.x] >> 24);
    }
  }
  Blur(cast, size, shadow.deviation);
  std::ranges::transform(pixels, cast, pixels.begin(), PixelOver);
}

// The place from 0 to `size` that `at` is a mirror image of.
int Mirrored(int at, int size) {
  const int phase = (at % (2 * size) + 2 * size) % (2 * size);
  return phase < size ? phase : 2 * size - 1 - phase;
}

}  // namespace

ColorMatrix ColorMatrix::Saturate(float amount) { return MixRgb(kGrayRgb, kKeepRgb, amount); }

ColorMatrix ColorMatrix::Sepia(float amount) {
  return MixRgb(kKeepRgb, {.393, .769, .189, .349, .686, .168, .272, .534, .131}, amount);
}

ColorMatrix ColorMatrix::HueRotate(float degrees) {
  constexpr RgbWeights kBySine = {-.213, -.715, .928, .143, .140, -.283, -.787, .715, .072};
  const float angle = degrees * std::numbers::pi_v<float> / 180;
  ColorMatrix matrix = Saturate(std::cos(angle));
  for (size_t i = 0; i < 9; ++i) matrix.values[i / 3 * 5 + i % 3] += kBySine[i] * std::sin(angle);
  return matrix;
}

ColorMatrix ColorMatrix::Linear(float slope, float intercept) {
  ColorMatrix matrix = MixRgb({}, kKeepRgb, slope);
  matrix.values[4] = matrix.values[9] = matrix.values[14] = intercept;
  return matrix;
}

ColorMatrix ColorMatrix::Opacity(float amount) {
  ColorMatrix matrix = Linear(1, 0);
  matrix.values[18] = amount;
  return matrix;
}

ColorMatrix ColorMatrix::LuminanceToAlpha() {
  ColorMatrix matrix;
  std::copy_n(kGrayRgb.begin(), 3, &matrix.values[15]);
  return matrix;
}

Filters ScaleFilters(Filters filters, float scale) {
  for (Filter& filter : filters) {
    if (auto* blur = std::get_if<BlurFilter>(&filter)) blur->deviation *= scale;
    if (auto* shadow = std::get_if<DropShadowFilter>(&filter)) {
      *shadow = {{shadow->offset.x * scale, shadow->offset.y * scale}, shadow->deviation * scale, shadow->color};
    }
  }
  return filters;
}

int FilterReach(std::span<const Filter> filters) {
  int reach = 0;
  for (const Filter& filter : filters) {
    if (const auto* blur = std::get_if<BlurFilter>(&filter)) reach += BlurReach(blur->deviation);
    if (const auto* shadow = std::get_if<DropShadowFilter>(&filter)) {
      const Point offset = WholeOffsetOf(*shadow);
      reach += BlurReach(shadow->deviation) + std::max(std::abs(offset.x), std::abs(offset.y));
    }
    reach = std::min(reach, kMaxFilterReach);
  }
  return reach;
}

int64_t FilterWork(std::span<const Filter> filters, Size size) {
  return std::ssize(filters) * size.width * size.height;
}

int64_t BackdropWork(std::span<const Filter> filters, Size size) {
  const int margins = 2 * FilterReach(filters);
  return FilterWork(filters, {size.width + margins, size.height + margins});
}

int AllowedShrinking(std::span<const Filter> filters) {
  constexpr float kLeastDeviation = 4;
  constexpr int kMostShrinking = 32;
  const auto* blur = filters.size() == 1 ? std::get_if<BlurFilter>(filters.data()) : nullptr;
  int shrinking = 1;
  while (blur && shrinking < kMostShrinking && blur->deviation >= kLeastDeviation * 2 * shrinking) shrinking *= 2;
  return shrinking;
}

void ApplyFilters(std::span<const Filter> filters, std::span<uint32_t> pixels, Size size) {
  for (const Filter& filter : filters) std::visit([&](const auto& one) { RunFilter(one, pixels, size); }, filter);
}

std::vector<uint32_t> FilterBackdrop(std::span<const Filter> filters, const uint32_t* first_pixel, size_t stride,
                                     Size size) {
  if (size.IsEmpty()) return {};
  // A blur finds the picture mirrored at its edges, so that they do not fade.
  const int reach = FilterReach(filters);
  const Size padded = {size.width + 2 * reach, size.height + 2 * reach};
  std::vector<int> columns(padded.width);
  for (int x = 0; x < padded.width; ++x) columns[x] = Mirrored(x - reach, size.width);
  std::vector<uint32_t> pixels(static_cast<size_t>(padded.width) * padded.height);
  for (int y = 0; y < padded.height; ++y) {
    const uint32_t* row = first_pixel + Mirrored(y - reach, size.height) * stride;
    std::ranges::transform(columns, &pixels[static_cast<size_t>(y) * padded.width], [&](int x) { return row[x]; });
  }
  ApplyFilters(filters, pixels, padded);
  for (size_t y = 0; reach > 0 && y < static_cast<size_t>(size.height); ++y) {
    std::copy_n(&pixels[(y + reach) * padded.width + reach], size.width, &pixels[y * size.width]);
  }
  pixels.resize(static_cast<size_t>(size.width) * size.height);
  return pixels;
}

}  // namespace bulkhead
