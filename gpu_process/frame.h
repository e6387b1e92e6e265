// A frame once it has been checked: each quad lies inside its pass, and each tile inside its memory.
#pragma once

#include <cstdint>
#include <memory>
#include <variant>
#include <vector>

#include "base/geometry.h"
#include "base/graphics/blend_mode.h"
#include "base/graphics/filter.h"
#include "base/graphics/matrix4.h"
#include "ipc/shared_memory.h"

namespace bulkhead::gpu {

inline int64_t AreaOf(Size size) { return int64_t{size.width} * size.height; }

struct SolidColor {
  uint32_t pixel;
};

struct Tile {
  std::shared_ptr<const ipc::SharedMemory> memory;
  const uint32_t* pixels;
  Rect rect;  // Where all of it would lie in the pass.
  bool is_opaque;
};

struct PassUse {
  size_t index = 0;
  uint64_t surface_id = 0;  // In place of the index, until the frames of a tab are put together.
  Matrix4 inverse = {};     // From the pixels that are drawn to those of the pass that is used.
  float opacity = 1;
  Filters backdrop_filters = {};
};

struct Quad {
  Rect rect;
  BlendMode blend;
  std::variant<SolidColor, Tile, PassUse> material;
};

struct RenderPass {
  Size size;
  std::vector<Quad> quads = {};  // From back to front.
  Filters filters = {};
};

// It is immutable, so a pool thread can draw it while newer frames arrive.
struct Frame {
  Size GetSize() const { return passes.empty() ? Size{} : passes.back().size; }
  // Whether it is one part of a tall screenshot.
  bool IsStrip() const { return rows_above > 0 || rows_below > 0; }

  std::vector<RenderPass> passes;  // Each is used by at most one later one, and the last is the picture.
  int rows_above = 0;
  int rows_below = 0;
  bool has_paper = true;
};

}  // namespace bulkhead::gpu
