#include "renderer_process/compositor/raster.h"

#include <memory>
#include <ranges>
#include <vector>

#include "base/graphics/pixels.h"
#include "renderer_process/compositor/canvas.h"

namespace bulkhead::compositor {
namespace {

// Groups can nest as deeply as elements do. Past this much memory in layers, a group is drawn without its effects.
constexpr size_t kMaxLayerPixels = size_t{32} << 20;

AffineTransform ShiftedTo(const Rect& area, const AffineTransform& transform) {
  return AffineTransform::Translation(-area.x, -area.y) * transform;
}

// https://drafts.fxtf.org/css-masking/#MaskValues
uint32_t MaskValueOf(uint32_t pixel, bool by_luminance) {
  if (!by_luminance) return pixel >> 24;
  return ((pixel >> 16 & 0xff) * 54 + (pixel >> 8 & 0xff) * 184 + (pixel & 0xff) * 18 + 128) >> 8;
}

// Replays items, with a stack in place of recursion for the groups.
class Replay {
 public:
  Replay(std::span<uint32_t> pixels, Size size, const AffineTransform& transform, GlyphCache& glyphs)
      : glyphs_(glyphs), target_(pixels, size, transform, glyphs) {}

  void Run(const paint::DisplayList& list, const auto& indices) {
    for (const size_t index : indices) {
      while (!open_.empty() && index >= open_.back().end) CloseGroup();
      const paint::DisplayItem& item = list.items[index];
      std::visit([&](const auto& operation) { Draw(index, item.bounds, operation); }, item.operation);
    }
    while (!open_.empty()) CloseGroup();
  }

 private:
  // Pixels of its own, for a group that must be treated as a whole before it is blended.
  struct Layer {
    // One of its pixels stands for a square of `shrinking` pixels a side.
    Layer(const Rect& covered, int shrunk_by, const AffineTransform& transform, GlyphCache& glyphs)
        : shrinking(shrunk_by),
          area(EnclosingRect(Shrink().Map(ToRectF(covered)))),
          pixels(static_cast<size_t>(area.width) * area.height),
          canvas(pixels, area.GetSize(), ShiftedTo(area, Shrink() * transform), glyphs) {}
    AffineTransform Shrink() const { return {1.0f / shrinking, 0, 0, 1.0f / shrinking}; }

    int shrinking;
    Rect area;
    std::vector<uint32_t> pixels;
    Canvas canvas;
  };
  struct OpenGroup {
    const paint::Group& group;
    size_t end;
    Canvas& outer;
    std::unique_ptr<Layer> layer;
  };

  void Draw(size_t, const RectF& bounds, const auto& operation) {
    if (!canvas_->ClipBounds().IsEmpty()) canvas_->Draw(bounds, operation);
  }

  void Draw(size_t index, const RectF& bounds, const paint::Group& group) {
    Canvas& outer = *canvas_;
    const AffineTransform transform = outer.Transform();
    // A filter needs what lies around the pixels that are to be seen.
    const Filters filters = ScaleFilters(group.filters, transform.Scale());
    const Rect needed = outer.ClipBounds().IsEmpty() ? Rect{} : outer.ClipBounds().Inflated(FilterReach(filters));
    const Rect area =
        EnclosingRect(transform.Map(bounds)).Inflated(group.clip ? FilterReach(filters) : 0).Intersection(needed);
    std::unique_ptr<Layer> layer;
    if (group.IsIsolated() && layer_pixels_ + static_cast<size_t>(area.width) * area.height <= kMaxLayerPixels) {
      layer = std::make_unique<Layer>(area, group.mask ? 1 : AllowedShrinking(filters), transform * group.transform,
                                      glyphs_);
      layer_pixels_ += layer->pixels.size();
      canvas_ = &layer->canvas;
    }
    outer.Save(group.clip, layer ? AffineTransform{} : group.transform);
    open_.push_back({group, index + group.size + 1, outer, std::move(layer)});
  }

  void CloseGroup() {
    const auto& [group, end, outer, layer] = open_.back();
    if (layer && (!layer->pixels.empty() || IsUnbounded(group.blend))) {
      ApplyFilters(ScaleFilters(group.filters, outer.Transform().Scale() / layer->shrinking), layer->pixels,
                   layer->area.GetSize());
      if (group.mask) ApplyMask(group, *layer, outer.Transform());
      outer.DrawLayer(layer->pixels, layer->area, layer->shrinking, group);
      layer_pixels_ -= layer->pixels.size();
    }
    outer.Restore();
    canvas_ = &outer;
    open_.pop_back();
  }

  void ApplyMask(const paint::Group& group, Layer& layer, const AffineTransform& transform) {
    std::vector<uint32_t> mask(layer.pixels.size());
    RasterInto(*group.mask, mask, layer.area.GetSize(), ShiftedTo(layer.area, transform), glyphs_);
    for (size_t i = 0; i < mask.size(); ++i) {
      layer.pixels[i] = ScalePixel(layer.pixels[i], MaskValueOf(mask[i], group.masks_by_luminance));
    }
  }

  GlyphCache& glyphs_;
  Canvas target_;
  Canvas* canvas_ = &target_;
  std::vector<OpenGroup> open_;
  size_t layer_pixels_ = 0;
};

}  // namespace

void RasterTile(const TilePlan& plan, std::span<uint32_t> pixels, GlyphCache& glyphs) {
  FillPixels(pixels, plan.base.Premultiplied());
  Replay(pixels, plan.rect.GetSize(), ShiftedTo(plan.rect, {plan.scale, 0, 0, plan.scale}), glyphs)
      .Run(*plan.list, plan.items);
}

void RasterInto(const paint::DisplayList& list, std::span<uint32_t> pixels, Size size, const AffineTransform& transform,
                GlyphCache& glyphs) {
  Replay(pixels, size, transform, glyphs).Run(list, std::views::iota(size_t{0}, list.items.size()));
}

}  // namespace bulkhead::compositor
