#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <unordered_map>

#include "base/weak_ptr.h"
#include "renderer_process/compositor/compositor.h"
#include "renderer_process/compositor/raster_pool.h"
#include "renderer_process/compositor/tile_cache.h"

namespace bulkhead::compositor {

// All that lives on the compositor thread. It makes one frame at a time: it builds the quads, has the raster threads
// fill the tiles that it lacks, and submits them. A screenshot's frame is made at once. A surface on a display gets
// one at 60 Hz for as long as something changes it: a commit, scrolling or an animation. The last two need nothing
// from the main thread.
class FrameScheduler {
 public:
  // Tells the main thread.
  using Reporter = std::function<void(uint64_t surface_id, SurfaceState)>;

  explicit FrameScheduler(Reporter report) : report_(std::move(report)) {}

  void Connect(UniqueFd channel);
  void Submit(Commit commit);
  void DestroySurface(uint64_t surface_id);

 private:
  struct Surface {
    Commit commit;  // The last one.
    LayerTrees layers;
    TileCache tiles;
    PointF scrolled;  // In all, by this thread.
    uint64_t frame_count = 0;
    int next_strip = 0;  // Its top, while a tall screenshot is on its way. No other frame comes in between.
    bool is_shown = false;
    bool is_stale = false;        // Its picture is no longer what its last frame has.
    bool awaits_drawing = false;  // The GPU process has yet to take that frame.
  };

  void OnMessage(const proto::GpuToRenderer& message);
  void SetShown(uint64_t surface_id, bool shown);
  void Scroll(uint64_t surface_id, PointF by);
  void ScheduleTick();
  void Tick();
  void StartNextFrame();
  void OnFrameDrawn(uint64_t surface_id, Surface& surface);
  void MakeFrame(Surface& surface, uint64_t token);
  void SendFrame(proto::CompositorFrame frame);
  void EvictWhenIdle(uint64_t surface_id);
  void Evict(uint64_t surface_id);

  const Reporter report_;
  std::unique_ptr<ipc::Endpoint<proto::GpuToRenderer, proto::RendererToGpu>> gpu_;
  std::unordered_map<uint64_t, Surface> surfaces_;
  std::deque<Commit> awaited_;  // Commits with a token.
  std::deque<uint64_t> due_;    // Surfaces whose turn has come in this tick.
  TimeTicks last_tick_;
  bool has_tick_ = false;
  bool is_rastering_ = false;
  uint64_t connection_count_ = 0;
  uint32_t last_memory_id_ = 0;
  std::vector<std::shared_ptr<TileMemory>> in_flight_;  // What the frame that is being rastered uses.
  RasterPool pool_;  // Its threads are joined before the memory that they write to goes.
  WeakPtrFactory<FrameScheduler> weak_{this};
};

}  // namespace bulkhead::compositor
