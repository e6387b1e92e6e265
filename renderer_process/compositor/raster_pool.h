#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/thread.h"
#include "renderer_process/compositor/glyph_cache.h"
#include "renderer_process/compositor/tiling.h"

namespace bulkhead::compositor {

struct RasterTask {
  TilePlan plan;
  std::span<uint32_t> pixels;
};

// The `raster-N` threads. Each starts when a frame first has a tile for it.
class RasterPool {
 public:
  // Fills the tiles, and then posts `done` to the calling thread. There must be at least one, and the pixels must last
  // until `done` has run or the pool is destroyed.
  void Raster(std::vector<RasterTask> tasks, Task done);

 private:
  struct Worker {
    explicit Worker(const std::string& name) : thread(name) {}
    GlyphCache glyphs;
    Thread thread;
  };

  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace bulkhead::compositor
