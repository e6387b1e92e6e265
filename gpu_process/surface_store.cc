#include "gpu_process/surface_store.h"

#include <algorithm>
#include <cmath>

namespace bulkhead::gpu {
namespace {

// Far more than the largest frame's tiles. A region with no pages costs its sender nothing, but we must map it.
constexpr size_t kMaxRegionBytes = size_t{4} << 30;
// A surface's token outlives its frame, for a capture that comes late. The oldest are forgotten past this many.
constexpr size_t kMaxRememberedSurfaces = size_t{8} * proto::MAX_SURFACES;

template <typename T>
using Checked = std::expected<T, std::string_view>;
using Memories = std::unordered_map<uint32_t, std::shared_ptr<const ipc::SharedMemory>>;

Checked<Filters> ReadFilters(const google::protobuf::RepeatedPtrField<proto::ImageFilter>& messages) {
  if (messages.size() > proto::MAX_FILTERS) return std::unexpected("too many filters");
  Filters filters;
  for (const proto::ImageFilter& message : messages) {
    if (ColorMatrix matrix; !message.color_matrix().empty()) {
      if (message.color_matrix_size() != std::ssize(matrix.values)) return std::unexpected("impossible colour matrix");
      std::ranges::copy(message.color_matrix(), matrix.values.begin());
      filters.emplace_back(matrix);
    } else if (message.has_shadow_color()) {
      filters.emplace_back(
          DropShadowFilter{{message.shadow_x(), message.shadow_y()}, message.deviation(), message.shadow_color()});
    } else {
      filters.emplace_back(BlurFilter{message.deviation()});
    }
  }
  return filters;
}

// Checks one frame as it turns it from a message into a Frame.
class FrameReader {
 public:
  explicit FrameReader(const Memories& memories) : memories_(memories) {}

  Checked<Frame> Read(const proto::CompositorFrame& message) {
    for (const proto::RenderPass& pass : message.passes()) {
      offscreen_pixels_ += AreaOf(frame_.GetSize());
      if (std::max(pass.width(), pass.height()) > proto::MAX_FRAME_SIDE ||
          std::max(offscreen_pixels_, int64_t{pass.width()} * pass.height()) > proto::MAX_FRAME_PIXELS) {
        return std::unexpected("frame too large");
      }
      if (pass.width() == 0 || pass.height() == 0) return std::unexpected("empty pass");
      quads_ += pass.quads_size() + 1;
      if (quads_ > proto::MAX_QUADS) return std::unexpected("too many quads");
      if (const Checked<void> added = AddPass(pass); !added) return std::unexpected(added.error());
    }
    const int64_t rows = int64_t{message.rows_above()} + frame_.GetSize().height + message.rows_below();
    if (rows > proto::MAX_FRAME_SIDE || rows * frame_.GetSize().width > proto::MAX_FRAME_PIXELS)
      return std::unexpected("frame too large");
    frame_.rows_above = static_cast<int>(message.rows_above());
    frame_.rows_below = static_cast<int>(message.rows_below());
    return std::move(frame_);
  }

 private:
  Checked<void> AddPass(const proto::RenderPass& message) {
    Checked<Filters> filters = ReadFilters(message.filters());
    if (!filters) return std::unexpected(filters.error());
    RenderPass pass{{static_cast<int>(message.width()), static_cast<int>(message.height())}, {}, *std::move(filters)};
    for (const proto::Quad& quad : message.quads()) {
      if (uint64_t{quad.x()} + quad.width() > message.width() ||
          uint64_t{quad.y()} + quad.height() > message.height()) {
        return std::unexpected("quad outside its pass");
      }
      const auto blend = static_cast<BlendMode>(std::min<uint32_t>(quad.blend_mode(), UINT8_MAX));
      if (blend > BlendMode::kPlusLighter && blend != BlendMode::kDestinationIn) {
        return std::unexpected("unknown blend mode");
      }
      const Rect rect = {static_cast<int>(quad.x()), static_cast<int>(quad.y()), static_cast<int>(quad.width()),
                         static_cast<int>(quad.height())};
      Checked<Material> material = quad.has_tile()   ? ReadTile(quad.tile(), rect)
                                   : quad.has_pass() ? ReadPassUse(quad.pass())
                                                     : SolidColor{quad.color()};
      if (!material) return std::unexpected(material.error());
      drawn_pixels_ += AreaOf(rect.GetSize());
      if (const auto* use = std::get_if<PassUse>(&*material))
        drawn_pixels_ += BackdropWork(use->backdrop_filters, rect.GetSize());
      pass.quads.push_back({rect, blend, *std::move(material)});
    }
    drawn_pixels_ += FilterWork(pass.filters, pass.size);
    if (drawn_pixels_ > proto::MAX_DRAWN_PIXELS) return std::unexpected("too much overdraw");
    frame_.passes.push_back(std::move(pass));
    is_used_.push_back(false);
    return {};
  }

  using Material = decltype(Quad::material);

  Checked<Material> ReadTile(const proto::TileReference& tile, const Rect& quad) const {
    const auto found = memories_.find(tile.memory_id());
    if (found == memories_.end()) return std::unexpected("unknown tile memory");
    const std::span<const std::byte> bytes = found->second->Bytes();
    if (std::max(tile.width(), tile.height()) > proto::MAX_TILE_SIZE) return std::unexpected("impossible tile size");
    if (uint64_t{tile.first_pixel()} + tile.width() * tile.height() > bytes.size() / sizeof(uint32_t) ||
        int64_t{tile.left()} + quad.width > tile.width() || int64_t{tile.top()} + quad.height > tile.height()) {
      return std::unexpected("quad outside its tile memory");
    }
    return Tile{found->second,
                reinterpret_cast<const uint32_t*>(bytes.data()) + tile.first_pixel(),
                {quad.x - static_cast<int>(tile.left()), quad.y - static_cast<int>(tile.top()),
                 static_cast<int>(tile.width()), static_cast<int>(tile.height())},
                tile.opaque()};
  }

  Checked<Material> ReadPassUse(const proto::PassReference& message) {
    PassUse use{.index = message.pass_index(), .surface_id = message.surface_id(), .opacity = message.opacity()};
    if (use.surface_id == 0) {
      if (use.index >= is_used_.size() || is_used_[use.index]) return std::unexpected("unknown pass");
      is_used_[use.index] = true;
    }
    Matrix4 transform;
    if (message.transform_size() != std::ssize(transform.values) || !(use.opacity >= 0 && use.opacity <= 1)) {
      return std::unexpected("impossible transform or opacity");
    }
    std::ranges::copy(message.transform(), transform.values.begin());
    const std::optional<Matrix4> inverse = transform.Flattened().Inverse();
    if (!inverse) return SolidColor{0};
    use.inverse = *inverse;
    Checked<Filters> filters = ReadFilters(message.backdrop_filters());
    if (!filters) return std::unexpected(filters.error());
    use.backdrop_filters = *std::move(filters);
    return use;
  }

  const Memories& memories_;
  Frame frame_;
  std::vector<bool> is_used_;
  int64_t quads_ = 0;
  int64_t offscreen_pixels_ = 0;
  int64_t drawn_pixels_ = 0;
};

}  // namespace

SurfaceStore::Verdict SurfaceStore::Apply(const proto::RendererToGpu& message, const UniqueFd& descriptor) {
  switch (message.body_case()) {
    case proto::RendererToGpu::kAddTileMemory: return AddMemory(message.add_tile_memory().memory_id(), descriptor);
    case proto::RendererToGpu::kSubmitFrame: return SubmitFrame(message.submit_frame());
    case proto::RendererToGpu::kRemoveTileMemory:
      if (memories_.erase(message.remove_tile_memory().memory_id()) == 0) return std::unexpected("unknown tile memory");
      return {};
    case proto::RendererToGpu::kEvictSurface:
      if (const auto found = surfaces_.find(message.evict_surface().surface_id()); found != surfaces_.end()) {
        SetFrame(found->second, nullptr);
      }
      return {};
    case proto::RendererToGpu::BODY_NOT_SET: break;
  }
  return std::unexpected("empty message");
}

SurfaceStore::Surface SurfaceStore::Find(uint64_t surface_id) const {
  const auto found = surfaces_.find(surface_id);
  return found == surfaces_.end() ? Surface{} : found->second;
}

SurfaceStore::Verdict SurfaceStore::AddMemory(uint32_t id, const UniqueFd& descriptor) {
  if (memories_.size() == proto::MAX_TILE_MEMORIES) return std::unexpected("too many tile memories");
  if (memories_.contains(id)) return std::unexpected("tile memory id in use");
  std::optional<ipc::SharedMemory> region = ipc::SharedMemory::Map(descriptor);
  if (!region) return std::unexpected("tile memory is no sealed region");
  if (region->Bytes().size() > kMaxRegionBytes) return std::unexpected("tile memory too large");
  memories_[id] = std::make_shared<ipc::SharedMemory>(*std::move(region));
  return {};
}

SurfaceStore::Verdict SurfaceStore::SubmitFrame(const proto::CompositorFrame& message) {
  Checked<Frame> frame = FrameReader(memories_).Read(message);
  if (!frame) return std::unexpected(frame.error());
  if (surfaces_.size() > kMaxRememberedSurfaces) {
    surfaces_.erase(std::ranges::find_if(surfaces_, [](const auto& entry) { return !entry.second.frame; }));
  }
  Surface& surface = surfaces_[message.surface_id()];
  SetFrame(surface, frame->passes.empty() ? nullptr : std::make_shared<const Frame>(*std::move(frame)));
  surface.highest_token = std::max(surface.highest_token, message.frame_token());
  surface.rastered_tiles += message.rastered_tiles();
  if (frame_count_ > proto::MAX_SURFACES) return std::unexpected("too many surfaces");
  return {};
}

void SurfaceStore::SetFrame(Surface& surface, std::shared_ptr<const Frame> frame) {
  frame_count_ = frame_count_ + (frame ? 1 : 0) - (surface.frame ? 1 : 0);
  surface.frame = std::move(frame);
}

}  // namespace bulkhead::gpu
