#include "renderer_process/compositor/scene.h"

#include <algorithm>
#include <cmath>

namespace bulkhead::compositor {
namespace {

// Past this many, planes are sorted by their middles alone, which is not quadratic.
constexpr size_t kMaxPlanesComparedInPairs = 256;

HomogeneousPoint PointOn(const Plane& plane, float across, float down) {
  const RectF& rect = plane.bounds;
  return plane.transform.Map(HomogeneousPoint{rect.x + rect.width * across, rect.y + rect.height * down, 0, 1});
}

double DepthOfMiddle(const Plane& plane) {
  const HomogeneousPoint middle = PointOn(plane, 0.5, 0.5);
  const double depth = middle[2] / std::max(middle[3], 1e-6);
  // Rounding must not reorder planes that are level, as they keep the order in which they were painted.
  return std::isfinite(depth) ? std::round(depth * 1024) : 0;
}

enum class Side : uint8_t { kWithin, kFront, kBehind, kBoth };

// Where `plane` lies, for the viewer, from the endless plane that `inverse` leads into.
Side SideOf(const Plane& plane, const std::optional<Matrix4>& inverse) {
  constexpr double kThickness = 0.05;
  if (!inverse) return Side::kBoth;
  unsigned sides = 0;
  for (const auto& [across, down] : {PointF{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
    const double height = inverse->Map(PointOn(plane, across, down))[2] * (inverse->At(2, 2) < 0 ? -1 : 1);
    if (std::abs(height) > kThickness) sides |= std::to_underlying(height > 0 ? Side::kFront : Side::kBehind);
  }
  return static_cast<Side>(sides);
}

// Departure: planes that pass through each other are not cut where they meet. One is drawn wholly over the other.
void SortByDepth(std::vector<Plane>& planes) {
  const size_t count = planes.size();
  std::vector<size_t> order(count);
  std::vector<double> depths(count);
  for (size_t i = 0; i < count; ++i) depths[order[i] = i] = DepthOfMiddle(planes[i]);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return depths[i]; });

  // Middles mislead, so each pair that overlaps is also asked which lies behind the other's plane.
  std::vector<std::vector<size_t>> behind(count);
  std::vector<std::optional<Matrix4>> inverses;
  std::vector<RectF> seen;
  for (size_t b = 0; b < count && count <= kMaxPlanesComparedInPairs; ++b) {
    inverses.push_back(planes[b].transform.Inverse());
    seen.push_back(planes[b].transform.Map(planes[b].bounds));
    for (size_t a = 0; a < b; ++a) {
      if (!seen[a].Intersects(seen[b])) continue;
      const Side of_a = SideOf(planes[a], inverses[b]);
      const Side of_b = SideOf(planes[b], inverses[a]);
      const bool a_is_behind = of_a == Side::kWithin || of_a == Side::kBehind || of_b == Side::kFront;
      const bool b_is_behind = of_a == Side::kFront || of_b == Side::kBehind;
      if (a_is_behind != b_is_behind) a_is_behind ? behind[b].push_back(a) : behind[a].push_back(b);
    }
  }
  std::vector<Plane> sorted;
  std::vector<bool> is_taken(count);
  const auto take = [&](this const auto& self, size_t i) -> void {
    if (is_taken[i]) return;
    is_taken[i] = true;
    for (const size_t first : behind[i]) self(first);
    sorted.push_back(planes[i]);
  };
  std::ranges::for_each(order, take);
  planes = std::move(sorted);
}

}  // namespace

std::vector<Plane> Scene::PlanesOf(const Layer& group) const {
  std::vector<Plane> planes;
  Collect(group, {}, planes);
  if (planes.size() > 1) SortByDepth(planes);
  return planes;
}

void Scene::Collect(const Layer& group, const Matrix4& outer, std::vector<Plane>& planes) const {
  const paint::Compositing* compositing = group.GetCompositing();
  Matrix4 transform = outer * (compositing ? compositing->TransformAt(now_) : ToMatrix4(group.group->transform));
  if (compositing && compositing->is_fixed) transform = Matrix4::Translation(scroll_.x, scroll_.y) * transform;
  const bool is_hidden = compositing && compositing->hides_back_face && transform.ShowsBackFace();
  if (!compositing || !compositing->preserves_3d) {
    if (!is_hidden) planes.push_back({group.children, &group, transform, BoundsOf(group.children)});
    return;
  }
  for (const Layer& child : group.children) {
    if (child.GetCompositing()) {
      Collect(child, transform, planes);
    } else if (!is_hidden) {
      planes.push_back({{&child, 1}, nullptr, transform, BoundsOf({&child, 1})});
    }
  }
}

RectF Scene::BoundsOf(std::span<const Layer> layers) const {
  RectF all;
  for (const Layer& layer : layers) {
    RectF bounds = layer.bounds;
    if (layer.can_move) {
      std::vector<Plane> planes;
      Collect(layer, {}, planes);
      bounds = {};
      for (const Plane& plane : planes) bounds = bounds.Union(plane.transform.Map(plane.bounds));
      bounds = bounds.Inflated(FilterReach(layer.group->filters)).Intersection(layer.bounds);
    }
    all = all.Union(bounds);
  }
  return all;
}

}  // namespace bulkhead::compositor
