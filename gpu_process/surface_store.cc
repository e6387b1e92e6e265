#include "gpu_process/surface_store.h"

#include <algorithm>
#include <cstdlib>

namespace bulkhead::gpu {
namespace {

// How many times over a frame's quads may cover it, which bounds the work that one renderer can cause.
constexpr int64_t kMaxOverdraw = 64;
// Far more than the largest frame's tiles. A region with no pages costs its sender nothing, but we must map it.
constexpr size_t kMaxRegionBytes = size_t{2} << 30;

int64_t AreaOf(Size size) { return int64_t{size.width} * size.height; }

}  // namespace

SurfaceStore::Verdict SurfaceStore::Apply(const proto::RendererToGpu& message, const UniqueFd& descriptor) {
  switch (message.body_case()) {
    case proto::RendererToGpu::kAddTileMemory: return AddMemory(message.add_tile_memory(), descriptor);
    case proto::RendererToGpu::kSubmitFrame: return SubmitFrame(message.submit_frame());
    case proto::RendererToGpu::kRemoveTileMemory:
      if (memories_.erase(message.remove_tile_memory().memory_id()) == 0) return std::unexpected("unknown tile memory");
      return {};
    case proto::RendererToGpu::kEvictSurface: frames_.erase(message.evict_surface().surface_id()); return {};
    case proto::RendererToGpu::BODY_NOT_SET: break;
  }
  return std::unexpected("empty message");
}

std::shared_ptr<const Frame> SurfaceStore::FrameOf(uint64_t surface_id) const {
  const auto found = frames_.find(surface_id);
  return found == frames_.end() ? nullptr : found->second;
}

SurfaceStore::Verdict SurfaceStore::AddMemory(const proto::AddTileMemory& message, const UniqueFd& descriptor) {
  if (memories_.size() == proto::MAX_TILE_MEMORIES) return std::unexpected("too many tile memories");
  if (memories_.contains(message.memory_id())) return std::unexpected("tile memory id in use");
  const uint64_t side = message.tile_size();
  if (side == 0 || side > proto::MAX_TILE_SIZE) return std::unexpected("impossible tile size");
  std::optional<ipc::SharedMemory> region = ipc::SharedMemory::Map(descriptor);
  if (!region) return std::unexpected("tile memory is no sealed region");
  const size_t size = region->Bytes().size();
  if (size < side * side * sizeof(uint32_t) * message.tile_count() || size > kMaxRegionBytes) {
    return std::unexpected("tile memory has the wrong size");
  }
  memories_[message.memory_id()] = {std::make_shared<ipc::SharedMemory>(*std::move(region)), message.tile_size(),
                                    message.tile_count()};
  return {};
}

SurfaceStore::Verdict SurfaceStore::SubmitFrame(const proto::CompositorFrame& message) {
  if (std::max(message.width(), message.height()) > proto::MAX_FRAME_SIDE ||
      uint64_t{message.width()} * message.height() > proto::MAX_FRAME_PIXELS) {
    return std::unexpected("frame too large");
  }
  if (message.quads_size() > proto::MAX_QUADS) return std::unexpected("too many quads");
  if (frames_.size() == proto::MAX_SURFACES && !frames_.contains(message.surface_id())) {
    return std::unexpected("too many surfaces");
  }
  auto frame = std::make_shared<Frame>();
  frame->size = {static_cast<int>(message.width()), static_cast<int>(message.height())};
  int64_t area = 0;
  for (const proto::Quad& quad : message.quads()) {
    if (const Verdict verdict = AddQuad(quad, *frame); !verdict) return verdict;
    area += AreaOf(frame->quads.back().rect.GetSize());
  }
  if (area > kMaxOverdraw * AreaOf(frame->size)) return std::unexpected("too much overdraw");
  frames_[message.surface_id()] = std::move(frame);
  highest_token_ = std::max(highest_token_, message.frame_token());
  return {};
}

SurfaceStore::Verdict SurfaceStore::AddQuad(const proto::Quad& message, Frame& frame) const {
  if (std::max<int64_t>({std::abs(int64_t{message.x()}), std::abs(int64_t{message.y()}), message.width(),
                         message.height()}) > proto::MAX_FRAME_SIDE) {
    return std::unexpected("quad out of range");
  }
  const Rect whole = {message.x(), message.y(), static_cast<int>(message.width()), static_cast<int>(message.height())};
  Quad& quad = frame.quads.emplace_back(Quad{.rect = whole.Intersection(Rect::At({}, frame.size))});
  if (!message.has_tile()) {
    quad.color = message.color();
    quad.is_opaque = quad.color >> 24 == 0xff;
    return {};
  }

  const auto found = memories_.find(message.tile().memory_id());
  if (found == memories_.end()) return std::unexpected("unknown tile memory");
  const auto& [region, tile_size, tile_count] = found->second;
  if (message.tile().index() >= tile_count || std::max(message.width(), message.height()) > tile_size) {
    return std::unexpected("quad outside its tile memory");
  }
  if (quad.rect.IsEmpty()) return {};
  const size_t row = size_t{message.tile().index()} * tile_size + (quad.rect.y - whole.y);
  quad.pixels = reinterpret_cast<const uint32_t*>(region->Bytes().data()) + row * tile_size + (quad.rect.x - whole.x);
  quad.stride = tile_size;
  quad.is_opaque = message.tile().opaque();
  if (frame.memories.empty() || frame.memories.back() != region) frame.memories.push_back(region);
  return {};
}

}  // namespace bulkhead::gpu
