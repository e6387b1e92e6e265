// Every conversion goes through CIE XYZ with a D65 white point. https://drafts.csswg.org/css-color-4/#color-conversion
#include "renderer_process/css/values/color_space.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bulkhead::css {
namespace {

using Vector3 = std::array<double, 3>;
using Matrix3 = std::array<Vector3, 3>;

constexpr Matrix3 kSrgbToXyz = {
    {{0.41239080, 0.35758434, 0.18048079}, {0.21263901, 0.71516868, 0.07219232}, {0.01933082, 0.11919478, 0.95053215}}};
constexpr Matrix3 kDisplayP3ToXyz = {
    {{0.48657095, 0.26566769, 0.19821729}, {0.22897456, 0.69173852, 0.07928691}, {0, 0.04511338, 1.04394437}}};
constexpr Matrix3 kA98ToXyz = {
    {{0.57666904, 0.18555824, 0.18822865}, {0.29734498, 0.62736357, 0.07529146}, {0.02703136, 0.07068885, 0.99133754}}};
constexpr Matrix3 kRec2020ToXyz = {
    {{0.63695805, 0.14461690, 0.16888098}, {0.26270021, 0.67799807, 0.05930172}, {0, 0.02807269, 1.06098506}}};
constexpr Matrix3 kProphotoToD50 = {
    {{0.79776664, 0.13518130, 0.03134773}, {0.28807483, 0.71183523, 0.00008994}, {0, 0, 0.82510460}}};
constexpr Matrix3 kD50ToXyz = {{{0.95547342, -0.02309845, 0.06325924},
                                {-0.02836971, 1.00999540, 0.02104144},
                                {0.01231401, -0.02050765, 1.33036593}}};
constexpr Matrix3 kConesToXyz = {{{1.22687988, -0.55781499, 0.28139105},
                                  {-0.04057575, 1.11228680, -0.07171106},
                                  {-0.07637294, -0.42149333, 1.58692402}}};
constexpr Matrix3 kOklabToCones = {
    {{1, 0.39633778, 0.21580376}, {1, -0.10556135, -0.06385417}, {1, -0.08948418, -1.29148555}}};
constexpr Matrix3 kD50White = {{{0.96429568, 0, 0}, {0, 1, 0}, {0, 0, 0.82510460}}};
// Takes (L + 16, a, b) to the cube roots of XYZ.
constexpr Matrix3 kLabToRoots = {{{1 / 116.0, 1 / 500.0, 0}, {1 / 116.0, 0, 0}, {1 / 116.0, 0, -1 / 200.0}}};

// A power curve with a straight foot: an encoded value up to `knee` is divided by `slope`.
struct TransferCurve {
  double gamma;
  double offset = 0;
  double knee = 0;
  double slope = 1;
};
constexpr TransferCurve kSrgbCurve = {.gamma = 2.4, .offset = 0.055, .knee = 0.04045, .slope = 12.92};

// Runs the steps from a colour space to XYZ, or each step's inverse.
struct Conversion {
  void Multiply(const Matrix3& m) {
    const auto cross = [](const Vector3& a, const Vector3& b) {
      return Vector3{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    };
    const auto dot = [](const Vector3& a, const Vector3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; };
    const Vector3 in = v;
    const Matrix3 cofactors = {cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])};
    for (size_t i = 0; i < 3; ++i) {
      v[i] = to_xyz ? dot(m[i], in)
                    : dot({cofactors[0][i], cofactors[1][i], cofactors[2][i]}, in) / dot(m[0], cofactors[0]);
    }
  }

  void Linearize(const TransferCurve& curve) {
    for (double& channel : v) {
      double x = std::abs(channel);
      if (to_xyz) {
        x = x <= curve.knee ? x / curve.slope : std::pow((x + curve.offset) / (1 + curve.offset), curve.gamma);
      } else if (x * curve.slope <= curve.knee) {
        x *= curve.slope;
      } else {
        x = (1 + curve.offset) * std::pow(x, 1 / curve.gamma) - curve.offset;
      }
      channel = std::copysign(x, channel);
    }
  }

  void FromPolar() {
    constexpr double kRadians = std::numbers::pi / 180;
    if (to_xyz) {
      v = {v[0], std::max(v[1], 0.0) * std::cos(v[2] * kRadians), std::max(v[1], 0.0) * std::sin(v[2] * kRadians)};
    } else {
      v = {v[0], std::hypot(v[1], v[2]), NormalizeHue(std::atan2(v[2], v[1]) / kRadians)};
    }
  }

  void FromLab() {
    constexpr double kKnee = 6.0 / 29;
    if (to_xyz) {
      v[0] = std::clamp(v[0], 0.0, 100.0) + 16;
      Multiply(kLabToRoots);
      for (double& f : v) f = f > kKnee ? f * f * f : 3 * kKnee * kKnee * (f - 4.0 / 29);
      Multiply(kD50White);
    } else {
      Multiply(kD50White);
      for (double& t : v) t = t > kKnee * kKnee * kKnee ? std::cbrt(t) : t / (3 * kKnee * kKnee) + 4.0 / 29;
      Multiply(kLabToRoots);
      v[0] -= 16;
    }
  }

  // Each step is a matrix, a curve or a member function.
  void Step(const Matrix3& matrix) { Multiply(matrix); }
  void Step(const TransferCurve& curve) { Linearize(curve); }
  void Step(void (Conversion::*step)()) { (this->*step)(); }
  void Steps(const auto& first, const auto&... rest) {
    if (to_xyz) Step(first);
    if constexpr (sizeof...(rest) > 0) Steps(rest...);
    if (!to_xyz) Step(first);
  }

  Vector3 Run(ColorSpace space) {
    constexpr TransferCurve kCube = {.gamma = 3};
    switch (space) {
      case ColorSpace::kSrgb: Steps(kSrgbCurve, kSrgbToXyz); break;
      case ColorSpace::kSrgbLinear: Steps(kSrgbToXyz); break;
      case ColorSpace::kDisplayP3: Steps(kSrgbCurve, kDisplayP3ToXyz); break;
      case ColorSpace::kA98Rgb: Steps(TransferCurve{.gamma = 563.0 / 256}, kA98ToXyz); break;
      case ColorSpace::kProphotoRgb: Steps(TransferCurve{1.8, 0, 1.0 / 32, 16}, kProphotoToD50, kD50ToXyz); break;
      case ColorSpace::kRec2020: Steps(TransferCurve{1 / 0.45, 0.0992968, 0.0812429, 4.5}, kRec2020ToXyz); break;
      case ColorSpace::kXyzD50: Steps(kD50ToXyz); break;
      case ColorSpace::kXyzD65: break;
      case ColorSpace::kLab: Steps(&Conversion::FromLab, kD50ToXyz); break;
      case ColorSpace::kLch: Steps(&Conversion::FromPolar, &Conversion::FromLab, kD50ToXyz); break;
      case ColorSpace::kOklab: Steps(kOklabToCones, kCube, kConesToXyz); break;
      case ColorSpace::kOklch: Steps(&Conversion::FromPolar, kOklabToCones, kCube, kConesToXyz); break;
    }
    return v;
  }

  Vector3 v;
  bool to_xyz;
};

uint8_t ToByte(double channel) {
  // The nudge keeps a value that is half-way in exact arithmetic, such as 50% of 255, from rounding down.
  return channel > 0 ? static_cast<uint8_t>(std::lround(std::min(channel, 1.0) * 255 + 1e-9)) : 0;
}

}  // namespace

AbsoluteColor AbsoluteColor::From(Color color) {
  const auto [red, green, blue, alpha] = color;
  return {.channels = {red / 255.0, green / 255.0, blue / 255.0}, .alpha = alpha / 255.0};
}

Color AbsoluteColor::ToColor() const {
  const auto [red, green, blue] = In(ColorSpace::kSrgb).channels;
  return {ToByte(red), ToByte(green), ToByte(blue), ToByte(alpha)};
}

AbsoluteColor AbsoluteColor::In(ColorSpace target) const {
  if (target == space) return *this;
  const Vector3 xyz = Conversion{.v = channels, .to_xyz = true}.Run(space);
  return {.space = target, .channels = Conversion{.v = xyz, .to_xyz = false}.Run(target), .alpha = alpha};
}

double NormalizeHue(double degrees) {
  const double hue = std::fmod(degrees, 360);
  return hue < 0 ? hue + 360 : hue;
}

// https://drafts.csswg.org/css-color-4/#hsl-to-rgb
std::array<double, 3> HslToSrgb(double hue, double saturation, double lightness) {
  const double reach = saturation * std::min(lightness, 1 - lightness);
  const auto channel = [&](double primary_hue) {
    const double distance = std::abs(std::remainder(hue - primary_hue, 360));
    return lightness + reach * std::clamp((90 - distance) / 30, -1.0, 1.0);
  };
  return {channel(0), channel(120), channel(240)};
}

// https://drafts.csswg.org/css-color-4/#rgb-to-hsl
std::array<double, 3> SrgbToHsl(const std::array<double, 3>& rgb) {
  const auto [least, most] = std::ranges::minmax(rgb);
  const double lightness = (least + most) / 2;
  const double reach = std::min(lightness, 1 - lightness);
  if (most == least || reach <= 0) return {0, 0, lightness};
  const size_t primary = std::ranges::max_element(rgb) - rgb.begin();
  const double lean = (rgb[(primary + 1) % 3] - rgb[(primary + 2) % 3]) / (most - least);
  return {NormalizeHue(primary * 120.0 + lean * 60), (most - lightness) / reach, lightness};
}

// https://drafts.csswg.org/css-color-4/#hwb-to-rgb
std::array<double, 3> HwbToSrgb(double hue, double whiteness, double blackness) {
  const double total = std::max(whiteness + blackness, 1.0);
  Vector3 channels = HslToSrgb(hue, 1, 0.5);
  for (double& channel : channels) channel = (channel * (total - whiteness - blackness) + whiteness) / total;
  return channels;
}

AbsoluteColor Interpolate(const AbsoluteColor& from, const AbsoluteColor& to, double share, ColorSpace space,
                          HuePath path) {
  AbsoluteColor a = from.In(space);
  AbsoluteColor b = to.In(space);
  // A grey has no hue of its own.
  const double least_chroma = space == ColorSpace::kLch ? 0.01 : 0.0001;
  for (AbsoluteColor* color : {&a, &b}) {
    color->is_missing[2] |= color->IsPolar() && !color->is_missing[1] && color->channels[1] < least_chroma;
  }
  for (size_t i = 0; i < 3; ++i) {
    if (a.is_missing[i]) a.channels[i] = b.channels[i];
    if (b.is_missing[i]) b.channels[i] = a.channels[i];
  }

  AbsoluteColor mix = {.space = space, .alpha = std::lerp(a.alpha, b.alpha, share)};
  for (size_t i = 0; i < 3 && mix.alpha > 0; ++i) {
    mix.channels[i] = std::lerp(a.channels[i] * a.alpha, b.channels[i] * b.alpha, share) / mix.alpha;
  }
  if (!mix.IsPolar()) return mix;
  double turn = std::remainder(b.channels[2] - a.channels[2], 360);
  if (turn > 0 && (path == HuePath::kLonger || path == HuePath::kDecreasing)) {
    turn -= 360;
  } else if (path == HuePath::kLonger || (turn < 0 && path == HuePath::kIncreasing)) {
    turn += 360;
  }
  mix.channels[2] = NormalizeHue(a.channels[2] + turn * share);
  return mix;
}

}  // namespace bulkhead::css
