#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "ipc/endpoint.h"
#include "renderer_process/compositor/frame_builder.h"
#include "renderer_process/compositor/raster_pool.h"

namespace bulkhead::compositor {

using GpuPeer = ipc::Peer<proto::GpuToRenderer, proto::RendererToGpu>;

// The tiles that one frame added. The GPU process maps them for as long as this lives.
class TileMemory;

// One surface's tiles. A tile never changes once it is filled, so the GPU process can read it with no lock.
class TileCache {
 public:
  // Besides what its frame shows, a surface keeps at most this much, however tall its page is.
  static constexpr size_t kSpareBytes = size_t{16} << 20;

  struct Update {
    std::vector<RasterTask> to_raster;
    std::vector<std::shared_ptr<TileMemory>> memories;  // The frame needs these until it has been sent.
  };

  // Points each quad at a tile: one that already looks right, or else a new one, in a region with the given id.
  // Absent if there is no memory.
  std::optional<Update> Provide(std::span<NeededTile> needed, const GpuPeer& gpu, uint32_t memory_id);

  // Of all the regions that it keeps.
  size_t Bytes() const;

 private:
  struct Tile {
    TilePlan plan;
    std::shared_ptr<TileMemory> memory;
    uint32_t first_pixel = 0;
    uint64_t last_used = 0;
  };

  void Trim(size_t shown_bytes);

  std::map<std::tuple<uint64_t, int, int>, Tile> tiles_;  // By layer, and by the cell's x and y.
  uint64_t frame_count_ = 0;
};

}  // namespace bulkhead::compositor
