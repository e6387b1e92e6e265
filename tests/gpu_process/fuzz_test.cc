#include <gtest/gtest.h>

#include <algorithm>

#include "gpu_process/aggregation.h"
#include "gpu_process/software_backend.h"
#include "gpu_process/surface_store.h"
#include "ipc/shared_memory.h"
#include "proto/renderer_gpu.pb.h"
#include "tests/fuzz/message_fuzz.h"

namespace bulkhead::gpu {
namespace {

const std::vector<std::string> kFrameSeeds = {
    R"(add_tile_memory { memory_id: 1 }
       submit_frame { surface_id: 1 passes { width: 20 height: 20 quads { width: 9 height: 9 color: 4278190335 } )"
    R"(quads { x: 2 y: 2 width: 8 height: 8 blend_mode: 3 tile { memory_id: 1 width: 16 height: 16 left: 1 } } } }
       remove_tile_memory { memory_id: 1 }
       evict_surface { surface_id: 2 })",
    R"(submit_frame { surface_id: 2 passes { width: 9 height: 9 quads { width: 5 height: 5 color: 2147483648 } } }
       submit_frame { surface_id: 1 passes { width: 9 height: 9 quads { width: 5 height: 5 color: 4294901760 } )"
    R"(filters { deviation: 2 } filters { deviation: 1 shadow_color: 4278190080 shadow_x: 2 } } )"
    R"(passes { width: 20 height: 20 )"
    R"(quads { width: 18 height: 18 pass { pass_index: 0 opacity: 0.5 transform: [1,0.2,0,0.01,0,1,0,0,0,0,1,0,2,3,0,1] } } )"
    R"(quads { width: 18 height: 18 pass { surface_id: 2 opacity: 1 transform: [1,0,0,0,0,1,0,0,0,0,1,0,2,3,0,1] )"
    R"(backdrop_filters { color_matrix: [1,0,0,0,0,0,1,0,0,0,0,0,1,0,0,0,0,0,1,0] } } } } })",
};

bool HasWideBackdrop(const RenderPass& pass) {
  return std::ranges::any_of(pass.quads, [](const Quad& quad) {
    const auto* use = std::get_if<PassUse>(&quad.material);
    return use && BackdropWork(use->backdrop_filters, quad.rect.GetSize()) > 100'000;
  });
}

// Whatever the store lets in can be drawn. Large frames are only checked, since to draw them is just slow.
void RunFrames(std::string_view input) {
  static const UniqueFd pixels = ipc::SharedMemory::CreateWith(std::string(4096, '\x80'));
  SurfaceStore store;
  for (const proto::RendererToGpu& message : testing::ParseMessages<proto::RendererToGpu>(input)) {
    if (!store.Apply(message, pixels)) return;
    for (const proto::RenderPass& pass : message.submit_frame().passes()) {
      if (uint64_t{pass.width()} * pass.height() > 100'000) return;
    }
  }
  if (!store.Find(1).frame) return;
  const std::vector<SurfaceFrame> surfaces = {{1, 0, store.Find(1).frame, 0}, {2, 1, store.Find(2).frame, 0}};
  const Frame frame = AggregateSurfaces(surfaces);
  if (frame.passes.empty() || std::ranges::any_of(frame.passes, HasWideBackdrop)) return;
  size_t drawn = 0;
  EXPECT_TRUE(SoftwareBackend().Draw(frame, [&drawn](std::span<const uint32_t> rows) { drawn += rows.size(); }));
  EXPECT_EQ(drawn, size_t{1} * frame.GetSize().width * frame.GetSize().height);
}

TEST(FuzzTest, RendererToGpu) { testing::FuzzMessages<proto::RendererToGpu>(kFrameSeeds, RunFrames); }

}  // namespace
}  // namespace bulkhead::gpu
