#include "renderer_process/compositor/raster.h"

#include <memory>
#include <vector>

#include "base/graphics/blur.h"
#include "renderer_process/compositor/canvas.h"

namespace bulkhead::compositor {
namespace {

// Groups can nest as deeply as elements do. Past this much memory in layers, a group is drawn without its effects.
constexpr size_t kMaxLayerPixels = size_t{16} << 20;

// Replays a tile's items, with a stack in place of recursion for the groups.
class TileReplay {
 public:
  TileReplay(const TilePlan& plan, std::span<uint32_t> pixels, GlyphCache& glyphs)
      : glyphs_(glyphs), tile_(pixels, plan.rect.GetSize(), ShiftedTo(plan.rect, {}), glyphs) {}

  void Run(const paint::DisplayList& list, const std::vector<uint32_t>& indices) {
    for (const uint32_t index : indices) {
      while (!open_.empty() && index >= open_.back().group.end) CloseGroup();
      const paint::DisplayItem& item = list.items[index];
      std::visit([&](const auto& operation) { Draw(item.bounds, operation); }, item.operation);
    }
    while (!open_.empty()) CloseGroup();
  }

 private:
  // Pixels of its own, for a group that must be treated as a whole before it is blended.
  struct Layer {
    Layer(const Rect& layer_area, const AffineTransform& transform, GlyphCache& glyphs)
        : area(layer_area),
          pixels(static_cast<size_t>(area.width) * area.height),
          canvas(pixels, area.GetSize(), ShiftedTo(area, transform), glyphs) {}

    Rect area;
    std::vector<uint32_t> pixels;
    Canvas canvas;
  };
  struct OpenGroup {
    const paint::Group& group;
    Canvas& outer;
    std::unique_ptr<Layer> layer;
  };

  static AffineTransform ShiftedTo(const Rect& area, const AffineTransform& transform) {
    return AffineTransform::Translation(-area.x, -area.y) * transform;
  }

  void Draw(const RectF& bounds, const auto& operation) {
    if (!canvas_->ClipBounds().IsEmpty()) canvas_->Draw(bounds, operation);
  }

  void Draw(const RectF& bounds, const paint::Group& group) {
    Canvas& outer = *canvas_;
    const AffineTransform transform = outer.Transform();
    // A blur needs what lies around the pixels that are to be seen.
    const Rect area = EnclosingRect(transform.Map(bounds))
                          .Intersection(outer.ClipBounds())
                          .Inflated(BlurReach(group.blur * transform.Scale()));
    const bool has_effects = group.opacity < 1 || group.blur > 0 || !group.clip_path.IsEmpty();
    std::unique_ptr<Layer> layer;
    if (has_effects && layer_pixels_ + static_cast<size_t>(area.width) * area.height <= kMaxLayerPixels) {
      layer = std::make_unique<Layer>(area, transform * group.transform, glyphs_);
      layer_pixels_ += layer->pixels.size();
      canvas_ = &layer->canvas;
    }
    outer.Save(group.clip, layer ? AffineTransform{} : group.transform);
    open_.push_back({group, outer, std::move(layer)});
  }

  void CloseGroup() {
    const auto& [group, outer, layer] = open_.back();
    if (layer && !layer->pixels.empty()) {
      Blur(layer->pixels, layer->area.GetSize(), group.blur * outer.Transform().Scale());
      outer.DrawLayer(layer->pixels, layer->area, group.clip_path, group.opacity);
      layer_pixels_ -= layer->pixels.size();
    }
    outer.Restore();
    canvas_ = &outer;
    open_.pop_back();
  }

  GlyphCache& glyphs_;
  Canvas tile_;
  Canvas* canvas_ = &tile_;
  std::vector<OpenGroup> open_;
  size_t layer_pixels_ = 0;
};

}  // namespace

void RasterTile(const paint::DisplayList& list, const TilePlan& plan, std::span<uint32_t> pixels, GlyphCache& glyphs) {
  FillPixels(pixels, plan.base.Premultiplied());
  TileReplay(plan, pixels, glyphs).Run(list, plan.items);
}

}  // namespace bulkhead::compositor
