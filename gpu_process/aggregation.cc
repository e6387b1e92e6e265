#include "gpu_process/aggregation.h"

#include <optional>
#include <unordered_map>

#include "proto/renderer_gpu.pb.h"

namespace bulkhead::gpu {
namespace {

class Aggregator {
 public:
  explicit Aggregator(std::span<const SurfaceFrame> children) {
    for (const SurfaceFrame& child : children) {
      if (child.frame) unused_[child.id] = &child;
    }
  }

  // Adds the surface's passes after those of the surfaces in it. The browser limits how deeply frames nest.
  void Append(const SurfaceFrame& surface) {
    std::vector<size_t> new_indices;
    for (RenderPass pass : surface.frame->passes) {
      for (Quad& quad : pass.quads) {
        auto* use = std::get_if<PassUse>(&quad.material);
        if (!use) continue;
        const std::optional<size_t> index =
            use->surface_id == 0 ? new_indices[use->index] : Embed(std::exchange(use->surface_id, 0), surface.id);
        use->index = index.value_or(0);
        if (!index) quad.material = SolidColor{kMissingSurfaceColor};
      }
      new_indices.push_back(result_.passes.size());
      result_.passes.push_back(std::move(pass));
    }
  }

  // The surface's own quads join the window's, which saves drawing them into a picture first.
  void DrawInto(RenderPass& window, const SurfaceFrame& surface) {
    Append(surface);
    RenderPass& picture = result_.passes.back();
    std::vector<Quad> quads = {{Rect::At({}, picture.size), BlendMode::kNormal, PassUse{result_.passes.size() - 1}}};
    if (picture.filters.empty()) {
      quads = std::move(picture.quads);
      result_.passes.pop_back();
    }
    for (Quad& quad : quads) {
      MoveDown(quad, surface.top);
      quad.rect = quad.rect.Intersection(Rect::At({}, window.size));
      if (!quad.rect.IsEmpty()) window.quads.push_back(std::move(quad));
    }
  }

  Frame Finish() { return std::move(result_); }

 private:
  static void MoveDown(Quad& quad, int by) {
    quad.rect.y += by;
    if (auto* tile = std::get_if<Tile>(&quad.material)) tile->rect.y += by;
    if (auto* use = std::get_if<PassUse>(&quad.material)) use->inverse = use->inverse * Matrix4::Translation(0, -by);
  }

  std::optional<size_t> Embed(uint64_t id, uint64_t embedder_id) {
    const auto found = unused_.find(id);
    if (found == unused_.end() || found->second->embedder_id != embedder_id) return std::nullopt;
    const SurfaceFrame& child = *unused_.extract(found).mapped();
    for (const RenderPass& pass : child.frame->passes) child_pixels_ += AreaOf(pass.size);
    if (child_pixels_ > proto::MAX_FRAME_PIXELS) return std::nullopt;
    Append(child);
    return result_.passes.size() - 1;
  }

  std::unordered_map<uint64_t, const SurfaceFrame*> unused_;
  int64_t child_pixels_ = 0;
  Frame result_;
};

}  // namespace

Frame AggregateSurfaces(std::span<const SurfaceFrame> surfaces) {
  Aggregator aggregator(surfaces.subspan(1));
  if (surfaces.front().frame) aggregator.Append(surfaces.front());
  return aggregator.Finish();
}

Frame StackSurfaces(std::span<const SurfaceFrame> surfaces, Size size) {
  Aggregator aggregator(surfaces);
  RenderPass window = {size};
  for (const SurfaceFrame& surface : surfaces) {
    if (surface.embedder_id == 0 && surface.frame) aggregator.DrawInto(window, surface);
  }
  Frame frame = aggregator.Finish();
  frame.passes.push_back(std::move(window));
  return frame;
}

}  // namespace bulkhead::gpu
