#include "renderer_process/compositor/tile_cache.h"

#include <algorithm>
#include <set>

#include "ipc/shared_memory.h"

namespace bulkhead::compositor {
namespace {

// The GPU process maps each one, and limits their number.
constexpr size_t kMaxRegionsOfSurface = 256;

}  // namespace

class TileMemory {
 public:
  TileMemory(uint32_t id, ipc::SharedMemory region, GpuPeer gpu)
      : id_(id), region_(std::move(region)), gpu_(std::move(gpu)) {
    proto::RendererToGpu message;
    message.mutable_add_tile_memory()->set_memory_id(id_);
    gpu_.Send(message, ipc::MakeDescriptors(region_.TakeDescriptor()));
  }
  ~TileMemory() {
    proto::RendererToGpu message;
    message.mutable_remove_tile_memory()->set_memory_id(id_);
    gpu_.Send(message);
  }

  uint32_t Id() const { return id_; }
  std::span<uint32_t> Pixels() const {
    return {reinterpret_cast<uint32_t*>(region_.Bytes().data()), region_.Bytes().size() / sizeof(uint32_t)};
  }

 private:
  uint32_t id_;
  ipc::SharedMemory region_;
  GpuPeer gpu_;
};

std::optional<TileCache::Update> TileCache::Provide(std::span<NeededTile> needed, const GpuPeer& gpu,
                                                    uint32_t memory_id) {
  ++frame_count_;
  const auto key_of = [](const NeededTile& tile) {
    return std::tuple(tile.layer_id, tile.plan.cell.x, tile.plan.cell.y);
  };
  Update update;
  const auto use = [&](NeededTile& wanted, Tile& tile) {
    wanted.reference->set_memory_id(tile.memory->Id());
    wanted.reference->set_first_pixel(tile.first_pixel);
    // The new plan lets go of the old display list.
    tile.plan = std::move(wanted.plan);
    tile.last_used = frame_count_;
    if (update.memories.empty() || update.memories.back() != tile.memory) update.memories.push_back(tile.memory);
  };

  std::vector<NeededTile*> missing;
  size_t shown_pixels = 0;
  size_t missing_pixels = 0;
  for (NeededTile& wanted : needed) {
    shown_pixels += wanted.plan.PixelCount();
    if (const auto known = tiles_.find(key_of(wanted));
        known != tiles_.end() && known->second.plan.LooksLike(wanted.plan)) {
      use(wanted, known->second);
    } else {
      missing.push_back(&wanted);
      missing_pixels += wanted.plan.PixelCount();
    }
  }
  if (!missing.empty()) {
    std::optional<ipc::SharedMemory> region = ipc::SharedMemory::Create(missing_pixels * sizeof(uint32_t));
    if (!region) return std::nullopt;
    const auto memory = std::make_shared<TileMemory>(memory_id, *std::move(region), gpu);
    uint32_t next_pixel = 0;
    for (NeededTile* wanted : missing) {
      const size_t count = wanted->plan.PixelCount();
      update.to_raster.push_back({wanted->plan, memory->Pixels().subspan(next_pixel, count)});
      Tile& tile = tiles_[key_of(*wanted)];
      tile.memory = memory;
      tile.first_pixel = std::exchange(next_pixel, next_pixel + count);
      use(*wanted, tile);
    }
  }
  Trim(shown_pixels * sizeof(uint32_t));
  return update;
}

size_t TileCache::Bytes() const {
  std::set<const TileMemory*> seen;
  size_t bytes = 0;
  for (const auto& [key, tile] : tiles_) {
    if (seen.insert(tile.memory.get()).second) bytes += tile.memory->Pixels().size_bytes();
  }
  return bytes;
}

// A region is given back only as a whole. Those go first that have the least of themselves on show, and of those the
// ones that were shown longest ago.
void TileCache::Trim(size_t shown_bytes) {
  // A tile that is out of sight also keeps a whole display list, so it does not stay for long.
  static constexpr uint64_t kMaxUnusedFrames = 30;
  const uint64_t oldest_kept = frame_count_ > kMaxUnusedFrames ? frame_count_ - kMaxUnusedFrames : 0;
  std::erase_if(tiles_, [oldest_kept](const auto& entry) { return entry.second.last_used < oldest_kept; });

  std::map<const TileMemory*, std::pair<double, uint64_t>> worth;
  for (const auto& [key, tile] : tiles_) {
    auto& [shown_share, last_used] = worth[tile.memory.get()];
    if (tile.last_used == frame_count_) shown_share += 1.0 * tile.plan.PixelCount() / tile.memory->Pixels().size();
    last_used = std::max(last_used, tile.last_used);
  }
  for (size_t bytes = Bytes(); bytes > shown_bytes + kSpareBytes || worth.size() > kMaxRegionsOfSurface;) {
    const auto least = std::ranges::min_element(worth, {}, [](const auto& entry) { return entry.second; });
    bytes -= least->first->Pixels().size_bytes();
    std::erase_if(tiles_, [&](const auto& entry) { return entry.second.memory.get() == least->first; });
    worth.erase(least);
  }
}

}  // namespace bulkhead::compositor
