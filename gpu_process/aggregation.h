#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "gpu_process/frame.h"

namespace bulkhead::gpu {

// What shows in place of a child frame that has no picture, as when its renderer has died.
inline constexpr uint32_t kMissingSurfaceColor = 0xffd0d0d0;

struct SurfaceFrame {
  uint64_t id;
  uint64_t embedder_id;
  std::shared_ptr<const Frame> frame;  // Null if it has none.
  int top = 0;
};

// Puts the frames of several renderers together as one, which refers to no surface. The first holds the others.
Frame AggregateSurfaces(std::span<const SurfaceFrame> surfaces);

// Likewise for a window, in which the surfaces that nothing embeds lie over each other.
Frame StackSurfaces(std::span<const SurfaceFrame> surfaces, Size size);

}  // namespace bulkhead::gpu
