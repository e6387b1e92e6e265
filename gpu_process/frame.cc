#include "gpu_process/frame.h"

#include <algorithm>

#include "gpu_process/kernels.h"

namespace bulkhead::gpu {

void Frame::DrawRows(int top, std::span<uint32_t> band) const {
  constexpr uint32_t kWhite = 0xffffffff;
  FillRow(kWhite, band.data(), band.size());
  const Rect band_rect = {0, top, size.width, static_cast<int>(band.size() / size.width)};
  std::vector<uint32_t> tint;
  for (const Quad& quad : quads) {
    const Rect area = quad.rect.Intersection(band_rect);
    if (!quad.pixels && !quad.is_opaque) tint.assign(area.width, quad.color);
    for (int y = area.y; y < area.Bottom(); ++y) {
      uint32_t* row = &band[static_cast<size_t>(y - top) * size.width + area.x];
      const uint32_t* source = quad.pixels ? quad.pixels + (y - quad.rect.y) * quad.stride : tint.data();
      if (!quad.is_opaque) {
        BlendRow(source, row, area.width);
      } else if (quad.pixels) {
        std::copy_n(source, area.width, row);
      } else {
        FillRow(quad.color, row, area.width);
      }
    }
  }
}

}  // namespace bulkhead::gpu
