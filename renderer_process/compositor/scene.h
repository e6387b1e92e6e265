// Where layers are at one moment, and the order of those that share a 3D rendering context.
// https://drafts.csswg.org/css-transforms-2/#3d-rendering-contexts
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/graphics/matrix4.h"
#include "base/time.h"
#include "renderer_process/compositor/layer_tree.h"

namespace bulkhead::compositor {

// Layers that are flattened into one picture, and where that stands in space.
struct Plane {
  std::span<const Layer> content;
  const Layer* owner;  // The group whose effects apply to the picture, if any.
  Matrix4 transform;
  RectF bounds = {};  // Of the content, in its own coordinates.
};

class Scene {
 public:
  // `scroll` is how far the viewport has moved since the layers were painted.
  Scene(std::optional<TimeTicks> now, PointF scroll) : now_(now), scroll_(scroll) {}

  // What a group draws, from back to front: one plane, unless it preserves 3D. Those that face away and hide their
  // backs are left out.
  std::vector<Plane> PlanesOf(const Layer& group) const;

 private:
  void Collect(const Layer& group, const Matrix4& outer, std::vector<Plane>& planes) const;
  RectF BoundsOf(std::span<const Layer> layers) const;

  std::optional<TimeTicks> now_;
  PointF scroll_;
};

}  // namespace bulkhead::compositor
