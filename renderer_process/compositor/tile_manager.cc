#include "renderer_process/compositor/tile_manager.h"

#include <algorithm>
#include <chrono>

#include "ipc/shared_memory.h"

namespace bulkhead::compositor {
namespace {

// How long tiles outlive the screenshot that they were made for, in case another follows.
constexpr auto kTileLinger = std::chrono::milliseconds(500);

bool FitsInAFrame(const Rect& viewport) {
  return !viewport.IsEmpty() && std::max(viewport.width, viewport.height) <= proto::MAX_FRAME_SIDE &&
         int64_t{viewport.width} * viewport.height <= proto::MAX_FRAME_PIXELS;
}

}  // namespace

// The tiles that one frame added. The GPU process maps them for as long as this lives.
class TileManager::TileMemory {
 public:
  TileMemory(uint32_t id, ipc::SharedMemory region, const GpuEndpoint& gpu)
      : id_(id), region_(std::move(region)), gpu_(gpu) {
    proto::RendererToGpu message;
    message.mutable_add_tile_memory()->set_memory_id(id_);
    message.mutable_add_tile_memory()->set_tile_size(kTileSize);
    message.mutable_add_tile_memory()->set_tile_count(static_cast<uint32_t>(Pixels().size() / kTilePixels));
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
  ipc::Peer<proto::GpuToRenderer, proto::RendererToGpu> gpu_;
};

void TileManager::Connect(UniqueFd channel) {
  gpu_ = std::make_unique<GpuEndpoint>(
      std::move(channel),
      [this](const ipc::Received<proto::GpuToRenderer>& received) {
        if (received.message.has_frame_drawn()) OnFrameDrawn(received.message.frame_drawn().surface_id());
      },
      [this](ipc::CloseReason) { gpu_ = nullptr; });
  ++connection_count_;
  // A new GPU process has none of the old one's tiles or frames. Tokens must reach it in their order.
  for (auto& [id, surface] : surfaces_) {
    surface.tiles.clear();
    if (surface.is_wanted) queue_.push_front(surface.commit);
  }
  std::ranges::stable_sort(queue_, {}, [](const Commit& commit) { return commit.frame_token; });
  StartNextFrame();
}

void TileManager::Submit(Commit commit) {
  // A frame that nobody waits for is skipped once there is a newer one.
  std::erase_if(queue_, [&](const Commit& old) { return old.surface_id == commit.surface_id && old.frame_token == 0; });
  queue_.push_back(std::move(commit));
  StartNextFrame();
}

void TileManager::DestroySurface(uint64_t surface_id) {
  // A token that was promised is still sent, on an empty frame, so that its screenshot ends.
  std::erase_if(queue_, [&](const Commit& old) { return old.surface_id == surface_id && old.frame_token == 0; });
  for (Commit& commit : queue_) {
    if (commit.surface_id == surface_id) commit = {.surface_id = surface_id, .frame_token = commit.frame_token};
  }
  Evict(surface_id);
  surfaces_.erase(surface_id);
}

void TileManager::StartNextFrame() {
  while (gpu_ && !being_rastered_ && !queue_.empty()) {
    Commit commit = std::move(queue_.front());
    queue_.pop_front();
    BuildFrame(std::move(commit));
  }
}

void TileManager::BuildFrame(Commit commit) {
  // It goes out empty if it cannot be made.
  proto::CompositorFrame frame;
  frame.set_surface_id(commit.surface_id);
  frame.set_frame_token(commit.frame_token);
  if (!commit.document.content || !FitsInAFrame(commit.viewport)) {
    SubmitFrame(std::move(frame));
    return;
  }

  Surface& surface = surfaces_[commit.surface_id];
  const paint::PaintedDocument& before = surface.commit.document;
  const bool only_scrolled =
      before.content == commit.document.content && before.background == commit.document.background;
  TileMap reusable = only_scrolled ? std::move(surface.tiles) : TileMap();
  surface = {.commit = std::move(commit), .frame_count = surface.frame_count + 1, .is_wanted = true};
  const paint::PaintedDocument& document = surface.commit.document;
  const std::vector<TilePlan> plans = CutIntoTiles(*document.content, document.background, surface.commit.viewport);
  std::vector<TilePlan> missing;
  for (const TilePlan& plan : plans) {
    if (auto tile = reusable.extract({plan.rect.x, plan.rect.y})) {
      surface.tiles.insert(std::move(tile));
    } else if (!plan.IsSolid()) {
      missing.push_back(plan);
    }
  }
  if (missing.empty() || AllocateTiles(missing, surface.tiles)) AddQuads(plans, surface, frame);
  if (!being_rastered_) {
    SubmitFrame(std::move(frame));
    return;
  }

  // The frame holds its tiles until it is sent, whatever becomes of the surface.
  auto submit = [this, frame = std::move(frame), tiles = surface.tiles, connection = connection_count_]() mutable {
    if (gpu_ && connection == connection_count_) SubmitFrame(std::move(frame));
    being_rastered_ = nullptr;
    StartNextFrame();
  };
  pool_.Raster(document.content, std::move(missing), being_rastered_->Pixels(), weak_.Guard(std::move(submit)));
}

bool TileManager::AllocateTiles(const std::vector<TilePlan>& plans, TileMap& tiles) {
  std::optional<ipc::SharedMemory> region = ipc::SharedMemory::Create(plans.size() * kTilePixels * sizeof(uint32_t));
  if (!region) return false;
  being_rastered_ = std::make_shared<TileMemory>(next_memory_id_++, *std::move(region), *gpu_);
  for (uint32_t i = 0; i < plans.size(); ++i) tiles[{plans[i].rect.x, plans[i].rect.y}] = {being_rastered_, i};
  return true;
}

void TileManager::AddQuads(const std::vector<TilePlan>& plans, const Surface& surface, proto::CompositorFrame& frame) {
  const Rect& viewport = surface.commit.viewport;
  frame.set_width(viewport.width);
  frame.set_height(viewport.height);
  for (const TilePlan& plan : plans) {
    proto::Quad& quad = *frame.add_quads();
    quad.set_x(plan.rect.x - viewport.x);
    quad.set_y(plan.rect.y - viewport.y);
    quad.set_width(kTileSize);
    quad.set_height(kTileSize);
    if (plan.IsSolid()) {
      quad.set_color(plan.base.Premultiplied());
      continue;
    }
    const Tile& tile = surface.tiles.at({plan.rect.x, plan.rect.y});
    quad.mutable_tile()->set_memory_id(tile.memory->Id());
    quad.mutable_tile()->set_index(tile.index);
    quad.mutable_tile()->set_opaque(true);
  }
}

void TileManager::SubmitFrame(proto::CompositorFrame frame) {
  const uint64_t surface_id = frame.surface_id();
  proto::RendererToGpu message;
  *message.mutable_submit_frame() = std::move(frame);
  gpu_->Send(message);
  if (!surfaces_.contains(surface_id)) Evict(surface_id);
}

void TileManager::OnFrameDrawn(uint64_t surface_id) {
  const auto found = surfaces_.find(surface_id);
  if (found == surfaces_.end()) return;
  MessageLoop::Current().Runner().PostDelayed(kTileLinger,
                                              weak_.Guard([this, surface_id, frame_count = found->second.frame_count] {
                                                const auto idle = surfaces_.find(surface_id);
                                                if (idle == surfaces_.end() || idle->second.frame_count != frame_count)
                                                  return;
                                                Evict(surface_id);
                                                idle->second = {.frame_count = frame_count};
                                              }));
}

void TileManager::Evict(uint64_t surface_id) {
  proto::RendererToGpu message;
  message.mutable_evict_surface()->set_surface_id(surface_id);
  if (gpu_) gpu_->Send(message);
}

}  // namespace bulkhead::compositor
