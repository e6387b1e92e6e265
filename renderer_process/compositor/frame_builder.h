// Turns a layer tree, at one moment and scroll position, into the quads and passes that the GPU process draws. Tiles
// always lie upright and unscaled in their pass. A layer that is turned, scaled, faded or masked gets a pass of its
// own.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/time.h"
#include "proto/renderer_gpu.pb.h"
#include "renderer_process/compositor/compositor.h"
#include "renderer_process/compositor/layer_tree.h"

namespace bulkhead::compositor {

struct NeededTile {
  uint64_t layer_id;
  TilePlan plan;
  proto::TileReference* reference;  // In the frame. It has yet to be told where the pixels are.
};

struct BuiltFrame {
  proto::CompositorFrame message;  // With no passes if it is too large.
  std::vector<NeededTile> tiles;
  const Layer* root = nullptr;
  bool is_animating = false;
};

// The rows of the viewport that one frame has. A screenshot of more pixels than kMaxWholeScreenshot is made in strips.
struct Strip {
  static constexpr int64_t kMaxWholeScreenshot = int64_t{32} << 20;
  static constexpr int64_t kPixels = int64_t{4} << 20;

  int top = 0;
  bool may_end_early = false;
};

// The trees of one commit, each built when a frame first needs it.
struct LayerTrees {
  std::optional<Layer> with_all;
  std::optional<Layer> with_needed;
};

// Without `now`, animations stand as they were painted. `scroll` is added to the commit's viewport. If the layers
// would take more tiles than the budget allows, only those that cannot be done without are kept.
BuiltFrame BuildFrame(const Commit& commit, LayerTrees& trees, std::optional<TimeTicks> now = {}, PointF scroll = {},
                      Strip strip = {});

// One line for each layer, and then the totals.
std::string DescribeLayers(const Commit& commit, const BuiltFrame& frame);

}  // namespace bulkhead::compositor
