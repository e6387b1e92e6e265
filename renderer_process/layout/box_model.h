// Turns a box's lengths into margins, borders, padding and offsets. https://drafts.csswg.org/css-box-4/
#pragma once

#include <optional>

#include "renderer_process/layout/constraint_space.h"
#include "renderer_process/layout/tree/box.h"
#include "renderer_process/platform/affine_transform.h"

namespace bulkhead::layout {

// Keywords give 0.
inline LayoutUnit Resolve(const css::Length& length, LayoutUnit basis) {
  return LayoutUnit::From(length.IsFixed() ? length.px : length.Resolve(basis.ToFloat()));
}

// Absent for a keyword, and for a percentage of an unknown size.
inline std::optional<LayoutUnit> ResolveIfDefinite(const css::Length& length, std::optional<LayoutUnit> basis) {
  if (length.IsKeyword() || (length.HasPercent() && !basis)) return std::nullopt;
  return Resolve(length, basis.value_or(0));
}

struct BoxEdges {
  Edges Insets() const { return border + padding; }

  Edges margin;  // `auto` counts as 0.
  Edges border;  // With the gutter of its scroll bars.
  Edges padding;
};

// In the axes of `mode`, or else in the box's own.
BoxEdges ResolveEdges(const Box& box, LayoutUnit percent_basis, css::WritingMode mode);
inline BoxEdges ResolveEdges(const Box& box, LayoutUnit percent_basis) {
  return ResolveEdges(box, percent_basis, box.GetWritingMode());
}
inline BoxEdges ResolveEdges(const Box& box, const ConstraintSpace& space) {
  return ResolveEdges(box, space.edge_basis.value_or(space.percent_inline_size), space.writing_mode);
}

// Applies `box-sizing`. `insets` is the border and padding along the same axis.
LayoutUnit ToBorderBox(const Box& box, LayoutUnit size, LayoutUnit insets);

// How far `position: relative` moves a box. https://drafts.csswg.org/css-position-3/#relpos-insets
Offset RelativeOffset(const Box& box, const ConstraintSpace& space);

// The box's `transform`, around its origin, in the coordinates of its border box.
Matrix4 Transform3dOf(const Fragment& fragment);
// The same, flattened, and approximate if it has perspective.
AffineTransform TransformOf(const Fragment& fragment);
// The parent's `perspective`, in the coordinates of the parent's border box.
Matrix4 PerspectiveAround(const Box& box);
// https://drafts.csswg.org/css-transforms-2/#3d-rendering-contexts
bool Preserves3d(const Box& box);
bool IsIn3dScene(const Box& box);

// How far the box's shadows and outline reach beyond it.
LayoutUnit InkOutset(const Box& box);

}  // namespace bulkhead::layout
