// The loops that touch every pixel of a frame, compiled for several instruction sets and chosen at run time.
// A pixel is a premultiplied 0xAARRGGBB.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/geometry.h"

namespace bulkhead::gpu {

void FillRow(uint32_t color, uint32_t* row, size_t count);

// Source over. A source that is not really premultiplied saturates.
void BlendRow(const uint32_t* source, uint32_t* row, size_t count);

// Each channel times `factor` / 255. `source` may be `row`.
void ScaleRow(const uint32_t* source, uint8_t factor, uint32_t* row, size_t count);

// A line across a picture, in homogeneous coordinates: x, y and w at the first pixel, and what each next one adds.
struct SampledLine {
  const uint32_t* pixels;
  Size size;
  std::array<float, 3> start;
  std::array<float, 3> step;
};
// Mixes the four pixels around each point. Outside the picture, and behind the viewer, all is transparent.
void SampleRow(const SampledLine& line, uint32_t* row, size_t count);

// Writes red, green and blue, and drops alpha.
void PackRgbRow(const uint32_t* row, uint8_t* rgb, size_t count);

}  // namespace bulkhead::gpu
