#pragma once

#include <cstdint>
#include <span>

#include "base/geometry.h"

namespace bulkhead {

// How many pixels a Gaussian blur with this standard deviation spreads a colour.
int BlurReach(float sigma);

// Blurs premultiplied pixels in place. Within BlurReach() of an edge the result is not to be used.
void Blur(std::span<uint32_t> pixels, Size size, float sigma);

}  // namespace bulkhead
