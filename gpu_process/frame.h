#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/geometry.h"
#include "ipc/shared_memory.h"

namespace bulkhead::gpu {

// A checked quad: it lies inside its frame, and its pixels inside their memory.
struct Quad {
  Rect rect;
  bool is_opaque = false;
  uint32_t color = 0;
  const uint32_t* pixels = nullptr;  // Those of its top left corner. Null for a quad of one colour.
  size_t stride = 0;                 // In pixels.
};

// What a surface shows. It is immutable, so a pool thread can draw it while newer frames arrive.
struct Frame {
  // Composites the rows from `top` on into `band`, which is a whole number of rows.
  void DrawRows(int top, std::span<uint32_t> band) const;

  Size size;
  std::vector<Quad> quads;  // From back to front.
  std::vector<std::shared_ptr<const ipc::SharedMemory>> memories;
};

}  // namespace bulkhead::gpu
