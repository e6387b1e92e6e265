#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "base/weak_ptr.h"
#include "ipc/endpoint.h"
#include "proto/renderer_gpu.pb.h"
#include "renderer_process/compositor/compositor.h"
#include "renderer_process/compositor/raster_pool.h"

namespace bulkhead::compositor {

// All that lives on the compositor thread. It makes one frame at a time: it cuts a commit into tiles, has the raster
// threads fill those that it lacks, and submits the quads. A tile never changes once it is filled, so the GPU process
// can read it with no lock.
class TileManager {
 public:
  void Connect(UniqueFd channel);
  void Submit(Commit commit);
  void DestroySurface(uint64_t surface_id);

 private:
  using GpuEndpoint = ipc::Endpoint<proto::GpuToRenderer, proto::RendererToGpu>;
  class TileMemory;

  struct Tile {
    std::shared_ptr<TileMemory> memory;
    uint32_t index;
  };
  using TileMap = std::map<std::pair<int, int>, Tile>;  // By the corner's x and y.

  struct Surface {
    Commit commit;  // The last that was started.
    TileMap tiles;
    uint64_t frame_count = 0;
    bool is_wanted = false;  // The GPU process has its frame, or should have.
  };

  void StartNextFrame();
  void BuildFrame(Commit commit);
  // Gives each plan a place in `being_rastered_`. False if there is no memory.
  bool AllocateTiles(const std::vector<TilePlan>& plans, TileMap& tiles);
  static void AddQuads(const std::vector<TilePlan>& plans, const Surface& surface, proto::CompositorFrame& frame);
  void SubmitFrame(proto::CompositorFrame frame);
  void OnFrameDrawn(uint64_t surface_id);
  void Evict(uint64_t surface_id);

  std::unique_ptr<GpuEndpoint> gpu_;
  std::unordered_map<uint64_t, Surface> surfaces_;
  std::deque<Commit> queue_;
  std::shared_ptr<TileMemory> being_rastered_;
  uint64_t connection_count_ = 0;
  uint32_t next_memory_id_ = 1;
  RasterPool pool_;  // Its threads are joined before the memory that they write to goes.
  WeakPtrFactory<TileManager> weak_{this};
};

}  // namespace bulkhead::compositor
