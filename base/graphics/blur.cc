// Three box blurs come within 3% of a Gaussian, and cost the same for any radius.
// https://drafts.fxtf.org/filter-effects/#feGaussianBlurElement
#include "base/graphics/blur.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

namespace bulkhead {
namespace {

// The margin that a tile must draw around itself grows with the blur.
constexpr float kMaxSigma = 320;

using ChannelBytes [[gnu::vector_size(4)]] = uint8_t;
using ChannelShorts [[gnu::vector_size(8)]] = uint16_t;
using ChannelInts [[gnu::vector_size(16)]] = int32_t;
using Channels [[gnu::vector_size(16)]] = float;

// The compiler widens and narrows a vector well only one step at a time.
Channels Unpack(uint32_t pixel) {
  const auto shorts = __builtin_convertvector(std::bit_cast<ChannelBytes>(pixel), ChannelShorts);
  return __builtin_convertvector(__builtin_convertvector(shorts, ChannelInts), Channels);
}

uint32_t Pack(Channels channels) {
  const auto shorts = __builtin_convertvector(__builtin_convertvector(channels + 0.5f, ChannelInts), ChannelShorts);
  return std::bit_cast<uint32_t>(__builtin_convertvector(shorts, ChannelBytes));
}

int BoxWidth(float sigma) {
  if (!(sigma > 0)) return 0;
  return static_cast<int>(std::lround(std::min(sigma, kMaxSigma) * 3 * std::sqrt(2 * std::numbers::pi) / 4));
}

// Each output is the mean of the inputs from `before` places back to `after` places on.
void BoxBlur(std::span<const Channels> in, std::span<Channels> out, size_t before, size_t after) {
  const float scale = 1.0f / static_cast<float>(before + after + 1);
  Channels sum = {};
  for (size_t i = 0; i < std::min(after, in.size()); ++i) sum += in[i];
  for (size_t i = 0; i < in.size(); ++i) {
    if (i + after < in.size()) sum += in[i + after];
    out[i] = sum * scale;
    if (i >= before) sum -= in[i - before];
  }
}

// Blurs `count` lines of `length` pixels. A shadow's lines mostly repeat the one before, and so do their results.
void BlurLines(uint32_t* pixels, size_t count, size_t line_step, size_t length, size_t pixel_step, size_t box_width) {
  std::vector<uint32_t> line(length);
  std::vector<uint32_t> previous;
  std::vector<uint32_t> result(length);
  std::vector<Channels> a(length);
  std::vector<Channels> b(length);
  // A box of even width has no middle, so one leans each way and the third is a pixel wider.
  const size_t long_side = box_width / 2;
  const size_t short_side = (box_width - 1) / 2;
  for (; count > 0; --count, pixels += line_step) {
    for (size_t i = 0; i < length; ++i) line[i] = pixels[i * pixel_step];
    if (line != previous) {
      std::ranges::transform(line, a.begin(), Unpack);
      BoxBlur(a, b, long_side, short_side);
      BoxBlur(b, a, short_side, long_side);
      BoxBlur(a, b, long_side, long_side);
      std::ranges::transform(b, result.begin(), Pack);
      previous = line;
    }
    for (size_t i = 0; i < length; ++i) pixels[i * pixel_step] = result[i];
  }
}

}  // namespace

int BlurReach(float sigma) { return BoxWidth(sigma) / 2 * 3; }

void Blur(std::span<uint32_t> pixels, Size size, float sigma) {
  const int box_width = BoxWidth(sigma);
  if (box_width < 2) return;
  BlurLines(pixels.data(), size.height, size.width, size.width, 1, box_width);
  BlurLines(pixels.data(), size.width, 1, size.height, size.width, box_width);
}

}  // namespace bulkhead
