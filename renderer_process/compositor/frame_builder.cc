#include "renderer_process/compositor/frame_builder.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/compositor/scene.h"

namespace bulkhead::compositor {
namespace {

// A frame's tiles and passes may each have this many pixels, or three times the frame's own if that is more.
constexpr int64_t kLayerBudgetPixels = int64_t{32} << 20;
constexpr uint32_t kLayerBorderColor = 0xc0c06000;
constexpr uint32_t kTileBorderColor = 0x80006880;

int64_t PixelsIn(const Rect& rect) { return int64_t{rect.width} * rect.height; }

int Nearest(double value) { return static_cast<int>(std::floor(std::fmin(std::fmax(value, -1e8), 1e8) + 0.5)); }

RectF ScaledBy(const RectF& rect, float scale) { return AffineTransform{scale, 0, 0, scale}.Map(rect); }

Rect NearestRect(const RectF& rect) {
  return Rect::FromEdges(Nearest(rect.x), Nearest(rect.y), Nearest(rect.Right()), Nearest(rect.Bottom()));
}

void WriteFilters(const Filters& filters, float scale, google::protobuf::RepeatedPtrField<proto::ImageFilter>& out) {
  for (const Filter& filter : ScaleFilters(filters, scale)) {
    if (out.size() == proto::MAX_FILTERS) return;
    proto::ImageFilter& message = *out.Add();
    if (const auto* matrix = std::get_if<ColorMatrix>(&filter)) {
      message.mutable_color_matrix()->Assign(matrix->values.begin(), matrix->values.end());
    } else if (const auto* shadow = std::get_if<DropShadowFilter>(&filter)) {
      message.set_deviation(shadow->deviation);
      message.set_shadow_color(shadow->color);
      message.set_shadow_x(shadow->offset.x);
      message.set_shadow_y(shadow->offset.y);
    } else {
      message.set_deviation(std::get_if<BlurFilter>(&filter)->deviation);
    }
  }
}

// A picture that is only moved stays sharp if it lands on whole pixels.
Matrix4 SnappedIfOnlyMoved(const Matrix4& transform) {
  const auto near = [&](size_t row, size_t column) {
    return std::abs(transform.At(row, column) - (row == column ? 1 : 0)) < 1e-5;
  };
  const bool only_moves = transform.Is2d() && near(0, 0) && near(0, 1) && near(1, 0) && near(1, 1);
  return only_moves ? Matrix4::Translation(Nearest(transform.At(0, 3)), Nearest(transform.At(1, 3))) : transform;
}

class FrameBuilder {
 public:
  FrameBuilder(const Commit& commit, std::optional<TimeTicks> now, PointF scroll, const Rect& area)
      : commit_(commit),
        now_(now),
        scroll_{Nearest(scroll.x * commit.scale) / commit.scale, Nearest(scroll.y * commit.scale) / commit.scale},
        scene_(now, scroll_),
        top_(area.y),
        area_(Rect::At({}, area.GetSize())),
        budget_(std::max(kLayerBudgetPixels, 3 * PixelsIn(area_))) {}

  BuiltFrame Build(const Layer& root) {
    built_.root = &root;
    proto::RenderPass pass;
    const PointF origin = ToPointF(commit_.viewport.Origin()) + scroll_;
    DrawAll(root.children,
            {&pass, commit_.scale, -Point{Nearest(origin.x * commit_.scale), Nearest(origin.y * commit_.scale) + top_},
             area_});
    AddPass(std::move(pass), area_.GetSize());
    return std::move(built_);
  }

  bool IsOverBudget() const { return is_full_ || tile_pixels_ > budget_ || pass_pixels_ > budget_; }

 private:
  // Where layers are being drawn. A point of theirs times `scale`, plus `offset`, is a pixel of the pass.
  struct Target {
    Rect ToPixels(const RectF& rect) const { return NearestRect(ScaledBy(rect, scale)).Translated(offset); }

    proto::RenderPass* pass;
    float scale;
    Point offset;
    Rect clip;
  };

  // Null if none of it shows, or the frame has all that the GPU process takes.
  proto::Quad* AddQuad(const Target& target, Rect rect, BlendMode blend = BlendMode::kNormal) {
    constexpr int kPassesInProgress = 4096;
    rect = rect.Intersection(target.clip);
    is_full_ |= quad_count_ >= proto::MAX_QUADS - kPassesInProgress ||
                drawn_pixels_ + PixelsIn(rect) > proto::MAX_DRAWN_PIXELS ||
                tile_pixels_ > 3 * std::min<int64_t>(budget_, proto::MAX_FRAME_PIXELS);
    if (rect.IsEmpty() || is_full_) return nullptr;
    ++quad_count_;
    drawn_pixels_ += PixelsIn(rect);
    proto::Quad* quad = target.pass->add_quads();
    quad->set_x(rect.x);
    quad->set_y(rect.y);
    quad->set_width(rect.width);
    quad->set_height(rect.height);
    quad->set_blend_mode(std::to_underlying(blend));
    return quad;
  }

  void AddColor(const Target& target, const Rect& rect, uint32_t color, BlendMode blend = BlendMode::kNormal) {
    if (color == 0 && blend == BlendMode::kNormal) return;
    if (proto::Quad* quad = AddQuad(target, rect, blend)) quad->set_color(color);
  }

  // All of `outer` but `inner`, which is inside it.
  void AddRing(const Target& target, const Rect& outer, const Rect& inner, uint32_t color,
               BlendMode blend = BlendMode::kNormal) {
    for (const Rect& side : {Rect::FromEdges(outer.x, outer.y, outer.Right(), inner.y),
                             Rect::FromEdges(outer.x, inner.y, inner.x, inner.Bottom()),
                             Rect::FromEdges(inner.Right(), inner.y, outer.Right(), inner.Bottom()),
                             Rect::FromEdges(outer.x, inner.Bottom(), outer.Right(), outer.Bottom())}) {
      AddColor(target, side, color, blend);
    }
  }

  uint32_t AddPass(proto::RenderPass pass, Size size) {
    ++quad_count_;
    pass.set_width(size.width);
    pass.set_height(size.height);
    *built_.message.add_passes() = std::move(pass);
    return built_.message.passes_size() - 1;
  }

  void DrawAll(std::span<const Layer> layers, const Target& target) {
    for (const Layer& layer : layers) {
      const Rect rect = EnclosingRect(ScaledBy(layer.bounds, target.scale)).Translated(target.offset);
      if (!rect.Intersects(target.clip)) continue;
      if (layer.type == Layer::Type::kGroup) {
        DrawGroup(layer, target);
        continue;
      }
      layer.type == Layer::Type::kSurface
          ? DrawSurface(layer, target)
          : DrawPicture(layer, target, rect.Intersection(target.clip), BlendMode::kNormal);
      const Rect framed = layer.picture.background.IsTransparent() ? rect : target.clip;
      if (commit_.shows_borders) AddRing(target, framed, framed.Inflated(-2), kLayerBorderColor);
    }
  }

  void DrawPicture(const Layer& layer, const Target& target, const Rect& area, BlendMode blend) {
    for (TilePlan& plan : CutIntoTiles(layer.picture, target.scale, area.Translated(-target.offset))) {
      const Rect cell = plan.cell.Translated(target.offset);
      const Rect rect = plan.rect.Translated(target.offset);
      if (plan.IsSolid()) {
        AddColor(target, cell, plan.base.Premultiplied(), blend);
        continue;
      }
      AddRing(target, cell, rect, plan.base.Premultiplied(), blend);
      proto::Quad* quad = AddQuad(target, rect, blend);
      if (!quad) continue;
      proto::TileReference& tile = *quad->mutable_tile();
      tile.set_width(rect.width);
      tile.set_height(rect.height);
      tile.set_left(static_cast<int>(quad->x()) - rect.x);
      tile.set_top(static_cast<int>(quad->y()) - rect.y);
      tile.set_opaque(plan.base.IsOpaque());
      tile_pixels_ += PixelsIn(rect);
      built_.tiles.push_back({layer.id, std::move(plan), &tile});
      if (commit_.shows_borders && blend == BlendMode::kNormal)
        AddRing(target, rect, rect.Inflated(-1), kTileBorderColor);
    }
  }

  static proto::PassReference& UsePass(proto::Quad& quad, const Matrix4& transform, float opacity) {
    quad.mutable_pass()->mutable_transform()->Assign(transform.values.begin(), transform.values.end());
    quad.mutable_pass()->set_opacity(opacity);
    return *quad.mutable_pass();
  }

  // The child draws at the device's scale, whatever the scale of this pass is.
  void DrawSurface(const Layer& layer, const Target& target) {
    const Rect rect = target.ToPixels(layer.bounds);
    const float scale = target.scale / commit_.scale;
    if (proto::Quad* quad = AddQuad(target, rect)) {
      UsePass(*quad, Matrix4::Translation(rect.x, rect.y) * Matrix4::Scaling(scale, scale), 1)
          .set_surface_id(layer.surface_id);
    }
  }

  void DrawGroup(const Layer& layer, Target target) {
    if (layer.group->clip) target.clip = target.clip.Intersection(target.ToPixels(*layer.group->clip));
    if (target.clip.IsEmpty()) return;
    for (const Plane& plane : scene_.PlanesOf(layer)) {
      const paint::Group* group = plane.owner ? plane.owner->group : nullptr;
      const paint::Compositing* compositing = group ? group->compositing.get() : nullptr;
      const float opacity = compositing ? compositing->OpacityAt(now_) : group ? group->opacity : 1;
      const Matrix4 flat = plane.transform.Flattened();
      const bool glides = compositing && compositing->Moves() && !compositing->is_fixed;
      const bool has_effect =
          opacity < 1 || (group && group->IsIsolated()) || (compositing && !compositing->backdrop_filters.empty());
      if (!has_effect && !glides && flat.IsTranslation2d()) {
        Target moved = target;
        moved.offset += {Nearest(flat.At(0, 3) * target.scale), Nearest(flat.At(1, 3) * target.scale)};
        DrawAll(plane.content, moved);
      } else if (opacity > 0) {
        DrawInPass(plane, target, opacity, glides);
      }
    }
  }

  // How many pixels to raster for one unit of the plane. It holds still while an animation runs, to keep the tiles.
  float RasterScaleOf(const Plane& plane, const Target& target, const RectF& visible) const {
    const paint::Compositing* compositing = plane.owner ? plane.owner->GetCompositing() : nullptr;
    float enlargement = compositing ? compositing->LargestScale() : 1;
    if (!compositing && plane.owner) {
      const AffineTransform& t = plane.owner->group->transform;
      enlargement = std::max(std::hypot(t.a, t.b), std::hypot(t.c, t.d));
    }
    if (std::abs(enlargement - 1) < 1e-4f) enlargement = 1;
    float scale = target.scale * std::fmin(std::fmax(enlargement, 1.0f / 16), 16.0f);
    if (plane.owner && !plane.owner->picture.list)
      scale /= AllowedShrinking(ScaleFilters(plane.owner->group->filters, scale));
    // Perspective can show far more of a plane than there are pixels to show it in.
    const double most = std::max(kLayerBudgetPixels / 8, 2 * PixelsIn(area_));
    while (double{visible.width} * visible.height * scale * scale > most ||
           std::max(visible.width, visible.height) * scale > 0.5f * int{proto::MAX_FRAME_SIDE}) {
      scale /= 2;
    }
    return scale;
  }

  void DrawInPass(const Plane& plane, const Target& target, float opacity, bool glides) {
    static const paint::Group kNoEffects;
    const paint::Group& group = plane.owner ? *plane.owner->group : kNoEffects;
    const Matrix4 to_target = Matrix4::Translation(target.offset.x, target.offset.y) *
                              Matrix4::Scaling(target.scale, target.scale) * plane.transform.Flattened();
    const auto reach = static_cast<float>(FilterReach(group.filters));
    // Sampling at the edge of the clip also reads the pixels just outside it.
    const RectF visible =
        to_target.Unmap(ToRectF(target.clip)).Inflated(reach + 2).Intersection(plane.bounds.Inflated(reach));
    if (plane.bounds.IsEmpty() || visible.IsEmpty() || !std::isfinite(visible.width + visible.height)) return;
    const float scale = RasterScaleOf(plane, target, visible);
    const Rect area = EnclosingRect(ScaledBy(visible, scale));
    is_full_ |= pass_pixels_ + PixelsIn(area) > proto::MAX_FRAME_PIXELS;
    if (area.IsEmpty() || is_full_) return;
    pass_pixels_ += PixelsIn(area);

    proto::RenderPass pass;
    const Target inner{&pass, scale, -area.Origin(), Rect::At({}, area.GetSize())};
    DrawAll(plane.content, inner);
    if (plane.owner && plane.owner->picture.list)
      DrawPicture(*plane.owner, inner, inner.clip, BlendMode::kDestinationIn);
    if (Afford(FilterWork(group.filters, area.GetSize()))) WriteFilters(group.filters, scale, *pass.mutable_filters());

    Matrix4 transform = to_target * Matrix4::Scaling(1.0 / scale, 1.0 / scale) * Matrix4::Translation(area.x, area.y);
    if (!glides) transform = SnappedIfOnlyMoved(transform);
    // Sampling between pixels smooths the edge, and takes it half a pixel further.
    const bool is_whole = transform == SnappedIfOnlyMoved(transform);
    const Rect covered = EnclosingRect(transform.Map(ToRectF(inner.clip).Inflated(is_whole ? 0 : 0.5)));
    proto::Quad* quad = pass.quads().empty() ? nullptr : AddQuad(target, covered, group.blend);
    // Its tiles are still to be told where their pixels are, so a pass that cannot show is kept all the same.
    const uint32_t index = AddPass(std::move(pass), area.GetSize());
    if (!quad) return;
    proto::PassReference& use = UsePass(*quad, transform, opacity);
    use.set_pass_index(index);
    if (!group.compositing) return;
    const Filters& backdrop = group.compositing->backdrop_filters;
    if (Afford(BackdropWork(ScaleFilters(backdrop, target.scale), covered.Intersection(target.clip).GetSize())))
      WriteFilters(backdrop, target.scale, *use.mutable_backdrop_filters());
  }

  // Filters that would take the frame past the GPU process's limit are left out.
  bool Afford(int64_t pixels) {
    const bool fits = drawn_pixels_ + pixels <= proto::MAX_DRAWN_PIXELS;
    if (fits) drawn_pixels_ += pixels;
    return fits;
  }

  const Commit& commit_;
  const std::optional<TimeTicks> now_;
  const PointF scroll_;
  const Scene scene_;
  const int top_;
  const Rect area_;
  const int64_t budget_;
  BuiltFrame built_;
  int quad_count_ = 0;
  int64_t drawn_pixels_ = 0;
  int64_t tile_pixels_ = 0;
  int64_t pass_pixels_ = 0;
  bool is_full_ = false;
};

bool HasAnimation(const Layer& layer, TimeTicks now) {
  return (layer.GetCompositing() && layer.GetCompositing()->IsAnimatingAt(now)) ||
         std::ranges::any_of(layer.children, [now](const Layer& child) { return HasAnimation(child, now); });
}

}  // namespace

BuiltFrame BuildFrame(const Commit& commit, LayerTrees& trees, std::optional<TimeTicks> now, PointF scroll,
                      Strip strip) {
  const Rect whole = {0, 0, Nearest(double{commit.scale} * commit.viewport.width),
                      Nearest(double{commit.scale} * commit.viewport.height)};
  if (!commit.document.content || whole.IsEmpty() || std::max(whole.width, whole.height) > proto::MAX_FRAME_SIDE ||
      PixelsIn(whole) > proto::MAX_FRAME_PIXELS) {
    return {};
  }
  Rect area = whole;
  if (strip.may_end_early && PixelsIn(whole) > Strip::kMaxWholeScreenshot) {
    const int rows = std::max<int>(Strip::kPixels / whole.width / kTileSize, 1) * kTileSize;
    area = whole.Intersection({0, strip.top, whole.width, rows});
  }
  if (!trees.with_all) trees.with_all = BuildLayerTree(commit.document, Promotion::kAll);
  FrameBuilder builder(commit, now, scroll, area);
  BuiltFrame built = builder.Build(*trees.with_all);
  if (builder.IsOverBudget()) {
    if (!trees.with_needed) trees.with_needed = BuildLayerTree(commit.document, Promotion::kNeededOnly);
    built = FrameBuilder(commit, now, scroll, area).Build(*trees.with_needed);
  }
  built.message.set_rows_above(area.y);
  built.message.set_rows_below(whole.height - area.Bottom());
  built.is_animating = now && HasAnimation(*built.root, *now);
  return built;
}

}  // namespace bulkhead::compositor
