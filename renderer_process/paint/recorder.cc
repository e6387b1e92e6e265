#include "renderer_process/paint/recorder.h"

#include <algorithm>

namespace bulkhead::paint {
namespace {

// A Gaussian is negligible beyond this many deviations.
constexpr float kBlurReach = 3;

RectF BoundsOfPath(const Path& path) {
  if (path.points.empty()) return {};
  const auto [left, right] = std::ranges::minmax(path.points, {}, &PointF::x);
  const auto [top, bottom] = std::ranges::minmax(path.points, {}, &PointF::y);
  return RectF::FromEdges(left.x, top.y, right.x, bottom.y);
}

}  // namespace

void Recorder::Fill(const RectF& rect, Color color) {
  if (!color.IsTransparent()) Add(rect, FillRect{color});
}

void Recorder::Fill(const RoundedRect& shape, Color color) {
  const bool is_crisp = !shape.IsRounded() && ToRectF(EnclosingRect(shape.rect)) == shape.rect;
  is_crisp ? Fill(shape.rect, color) : Fill(shape.Outline(), color);
}

void Recorder::Fill(Path path, Color color) {
  const RectF bounds = BoundsOfPath(path);
  if (!color.IsTransparent()) Add(bounds, FillPath{std::move(path), color});
}

void Recorder::Stroke(StrokePath stroke) {
  const RectF bounds = BoundsOfPath(stroke.path).Inflated(stroke.width);
  if (!stroke.color.IsTransparent()) Add(bounds, std::move(stroke));
}

ScopedGroup::ScopedGroup(Recorder& recorder, Group group)
    : recorder_(recorder),
      outer_region_(recorder.region_),
      index_(recorder.list_.items.size()),
      has_effect_(group.clip || group.opacity < 1 || group.blur > 0 || !group.transform.IsIdentity()) {
  if (!has_effect_) return;
  RectF region = group.clip ? outer_region_.Intersection(*group.clip) : outer_region_;
  const std::optional<AffineTransform> inverse = group.transform.Inverse();
  const bool shows = inverse && !region.IsEmpty() && group.opacity > 0;
  // No rectangle touches one whose edges have crossed.
  recorder.region_ =
      shows ? inverse->Map(region.Inflated(group.blur * kBlurReach)) : RectF{1e18f, 1e18f, -2e18f, -2e18f};
  recorder.list_.items.push_back({{}, std::move(group)});
}

ScopedGroup::~ScopedGroup() {
  if (!has_effect_) return;
  recorder_.region_ = outer_region_;
  std::vector<DisplayItem>& items = recorder_.list_.items;
  if (items.size() == index_ + 1) {
    items.pop_back();
    return;
  }
  RectF bounds;
  for (size_t at = index_ + 1; at < items.size();) {
    bounds = bounds.Union(items[at].bounds);
    const Group* inner = std::get_if<Group>(&items[at].operation);
    at = inner ? inner->end : at + 1;
  }
  Group& group = *std::get_if<Group>(&items[index_].operation);
  group.end = items.size();
  bounds = group.transform.Map(bounds).Inflated(group.blur * kBlurReach);
  items[index_].bounds = group.clip ? bounds.Intersection(*group.clip) : bounds;
}

Group ClipTo(const RoundedRect& shape) {
  Group group;
  group.clip = shape.rect;
  if (shape.IsRounded()) group.clip_path = shape.Outline();
  return group;
}

Group ClipTo(Path path) {
  Group group;
  group.clip = ToRectF(EnclosingRect(BoundsOfPath(path)));
  group.clip_path = std::move(path);
  return group;
}

Group BlurBy(float deviation) {
  Group group;
  group.blur = deviation;
  return group;
}

Path Polyline(std::initializer_list<PointF> points) {
  Path path;
  for (const PointF point : points) path.IsEmpty() ? path.MoveTo(point) : path.LineTo(point);
  return path;
}

}  // namespace bulkhead::paint
