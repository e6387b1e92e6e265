#include "renderer_process/paint/recorder.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/paint/compositing.h"

namespace bulkhead::paint {
namespace {

// No rectangle touches one whose edges have crossed.
constexpr RectF kNowhere = {1e18f, 1e18f, -2e18f, -2e18f};
// How much more is painted of a layer that may turn or move before it is painted again.
constexpr float kMovingMargin = 2048;

RectF RegionInLayer(const Compositing& layer, const RectF& region) {
  const Matrix4 transform = layer.TransformAt(std::nullopt);
  if (layer.is_fixed || (!layer.Moves() && !layer.preserves_3d && transform.Is2d())) return transform.Unmap(region);
  // Where it will be seen depends on the time, or on the other layers of its scene.
  const RectF near = RectF::At({}, layer.box).Intersection({0, 0, kMovingMargin, kMovingMargin});
  const RectF seen = transform.Unmap(region.Inflated(kMovingMargin));
  return seen.Union(near).Inflated(kMovingMargin);
}

bool OnlyClips(const Group& group) {
  return group.clip && group.transform.IsIdentity() && group.filters.empty() && !group.mask && group.opacity == 1 &&
         group.blend == BlendMode::kNormal && !group.isolates && !group.compositing;
}

}  // namespace

RectF BoundsOfPath(const Path& path) {
  if (path.points.empty()) return {};
  const auto [left, right] = std::ranges::minmax(path.points, {}, &PointF::x);
  const auto [top, bottom] = std::ranges::minmax(path.points, {}, &PointF::y);
  return RectF::FromEdges(left.x, top.y, right.x, bottom.y);
}

void Recorder::Fill(const RectF& rect, Color color) {
  if (!color.IsTransparent()) Add(rect, FillRect{color});
}

void Recorder::Fill(const RoundedRect& shape, Color color) {
  const bool is_crisp = !shape.IsRounded() && ToRectF(EnclosingRect(shape.rect)) == shape.rect;
  is_crisp ? Fill(shape.rect, color) : Fill(shape.Outline(), color);
}

void Recorder::Fill(Path path, Color color) { Fill(FillPath{std::move(path), color}); }

void Recorder::Fill(FillPath fill) {
  const RectF bounds = BoundsOfPath(fill.path);
  if (!fill.color.IsTransparent()) Add(bounds, std::move(fill));
}

void Recorder::Stroke(StrokePath stroke) {
  const bool has_mitres = stroke.join == LineJoin::kMiter && stroke.path.points.size() > 2;
  const RectF bounds =
      BoundsOfPath(stroke.path).Inflated(stroke.width * std::max(has_mitres ? stroke.miter_limit / 2 : 1, 1.0f));
  if (!stroke.color.IsTransparent()) Add(bounds, std::move(stroke));
}

void Recorder::Append(const DisplayList& list) {
  for (auto item = list.items.begin(); item != list.items.end(); item += item->Extent()) {
    if (Touches(item->bounds)) list_.items.insert(list_.items.end(), item, item + item->Extent());
  }
}

ScopedGroup::ScopedGroup(Recorder& recorder, Group group)
    : recorder_(recorder),
      outer_region_(recorder.region_),
      has_effect_(group.clip || group.IsIsolated() || !group.transform.IsIdentity() || group.compositing) {
  if (!has_effect_) return;
  const RectF region = group.clip ? outer_region_.Intersection(*group.clip) : outer_region_;
  const std::optional<AffineTransform> inverse = group.transform.Inverse();
  const bool may_fade_in = group.compositing && group.compositing->opacity.curve;
  if (region.IsEmpty() || (group.opacity == 0 && !may_fade_in)) {
    recorder.region_ = kNowhere;
  } else if (group.compositing) {
    const RectF in_layer = RegionInLayer(*group.compositing, region);
    recorder.region_ = in_layer.IsEmpty() ? kNowhere : in_layer;
  } else {
    recorder.region_ = inverse ? inverse->Map(region.Inflated(FilterReach(group.filters))) : kNowhere;
  }

  // Neighbours under one clip share its group. That is less to draw, and lets each blend with those before it.
  std::vector<DisplayItem>& items = recorder.list_.items;
  if (const std::optional<size_t> last = recorder.last_group_; last && *last + items[*last].Extent() == items.size()) {
    const Group& before = *items[*last].AsGroup();
    if (OnlyClips(group) && OnlyClips(before) && group.clip == before.clip && group.clip_path == before.clip_path &&
        group.clip_rule == before.clip_rule) {
      index_ = *last;
      first_new_ = items.size();
      recorder.last_group_.reset();
      return;
    }
  }
  index_ = items.size();
  first_new_ = index_ + 1;
  items.emplace_back().operation = std::move(group);
  sibling_ = std::exchange(recorder.last_group_, std::nullopt);
}

ScopedGroup::~ScopedGroup() {
  if (!has_effect_) return;
  recorder_.region_ = outer_region_;
  std::vector<DisplayItem>& items = recorder_.list_.items;
  if (items.size() == index_ + 1) {
    items.pop_back();
    recorder_.last_group_ = sibling_;
    return;
  }
  recorder_.last_group_ = index_;
  RectF bounds;
  for (size_t at = first_new_; at < items.size(); at += items[at].Extent()) bounds = bounds.Union(items[at].bounds);
  Group& group = *std::get_if<Group>(&items[index_].operation);
  group.size = items.size() - index_ - 1;
  bounds = group.transform.Map(bounds).Inflated(FilterReach(group.filters));
  items[index_].bounds = items[index_].bounds.Union(group.clip ? bounds.Intersection(*group.clip) : bounds);
}

Group ClipTo(const RoundedRect& shape) {
  return {.clip = shape.rect, .clip_path = shape.IsRounded() ? shape.Outline() : Path()};
}

Group ClipTo(Path path, FillRule rule) {
  return {.clip = ToRectF(EnclosingRect(BoundsOfPath(path))), .clip_path = std::move(path), .clip_rule = rule};
}

Group BlurBy(float deviation) { return deviation > 0 ? Group{.filters = {BlurFilter{deviation}}} : Group(); }

Path Polyline(std::initializer_list<PointF> points) {
  Path path;
  for (const PointF point : points) path.IsEmpty() ? path.MoveTo(point) : path.LineTo(point);
  return path;
}

}  // namespace bulkhead::paint
