// The loops that touch every pixel of a frame, compiled for several instruction sets and chosen at run time.
// A pixel is a premultiplied 0xAARRGGBB.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bulkhead::gpu {

void FillRow(uint32_t color, uint32_t* row, size_t count);

// Source over. A source that is not really premultiplied saturates.
void BlendRow(const uint32_t* source, uint32_t* row, size_t count);

// Writes red, green and blue, and drops alpha.
void PackRgbRow(const uint32_t* row, uint8_t* rgb, size_t count);

}  // namespace bulkhead::gpu
