#pragma once

#include <array>
#include <cstdint>

#include "renderer_process/platform/color.h"

namespace bulkhead::css {

// https://drafts.csswg.org/css-color-4/#predefined
enum class ColorSpace : uint8_t {
  kSrgb,
  kSrgbLinear,
  kDisplayP3,
  kA98Rgb,
  kProphotoRgb,
  kRec2020,
  kXyzD50,
  kXyzD65,
  kLab,
  kOklab,
  kLch,
  kOklch,
};

// Which way round hues are mixed. https://drafts.csswg.org/css-color-4/#hue-interpolation
enum class HuePath : uint8_t { kShorter, kLonger, kIncreasing, kDecreasing };

// A colour as it was written, before it is brought into 8-bit sRGB. RGB channels and alpha run from 0 to 1.
struct AbsoluteColor {
  static AbsoluteColor From(Color color);
  // Channels outside sRGB are clipped, as Chromium's are.
  Color ToColor() const;
  AbsoluteColor In(ColorSpace target) const;
  bool IsPolar() const { return space == ColorSpace::kLch || space == ColorSpace::kOklch; }

  ColorSpace space = ColorSpace::kSrgb;
  std::array<double, 3> channels = {};
  double alpha = 1;
  // Channels written as `none` count as 0, but in a mix they take the other colour's value.
  std::array<bool, 3> is_missing = {};
};

// Hue is in degrees, and the others run from 0 to 1.
std::array<double, 3> HslToSrgb(double hue, double saturation, double lightness);
std::array<double, 3> HwbToSrgb(double hue, double whiteness, double blackness);
std::array<double, 3> SrgbToHsl(const std::array<double, 3>& rgb);
double NormalizeHue(double degrees);

// `share` of the way from one colour to the other in `space`. https://drafts.csswg.org/css-color-4/#interpolation
AbsoluteColor Interpolate(const AbsoluteColor& from, const AbsoluteColor& to, double share, ColorSpace space,
                          HuePath path = HuePath::kShorter);

}  // namespace bulkhead::css
