#include "renderer_process/layout/box_model.h"

#include "renderer_process/layout/table/table_grid.h"

namespace bulkhead::layout {
namespace {

Edges ResolveSides(const css::Sides<css::Length>& sides, LayoutUnit basis) {
  return {Resolve(sides.top, basis), Resolve(sides.right, basis), Resolve(sides.bottom, basis),
          Resolve(sides.left, basis)};
}

}  // namespace

BoxEdges ResolveEdges(const Box& box, LayoutUnit percent_basis, css::WritingMode mode) {
  // Collapsed borders are settled with the grid, which is only a cache.
  if (box.Kind() == BoxKind::kTable) TableGridOf(const_cast<Box&>(box));
  BoxEdges edges;
  const css::ComputedStyle& style = box.Style();
  if (box.HasEdges() && (box.Kind() < BoxKind::kTableSection || box.LivesOnLines())) {
    const css::Sides<float>& border = style.border_width;
    edges.border = {LayoutUnit::From(border.top), LayoutUnit::From(border.right), LayoutUnit::From(border.bottom),
                    LayoutUnit::From(border.left)};
    edges.padding = ResolveSides(style.padding, percent_basis);
    if (!box.IsTableCell()) edges.margin = ResolveSides(style.margin, percent_basis);
  }
  if (const Edges* collapsed = box.CollapsedBorders()) {
    edges.border = *collapsed;
    if (box.Kind() == BoxKind::kTable) edges.padding = {};
  }
  if (box.HasGutter()) edges.border = edges.border + box.GetScrollbars().gutter;
  if (mode == kScreenAxes) return edges;
  const Turn turn(kScreenAxes, mode);
  return {turn(edges.margin), turn(edges.border), turn(edges.padding)};
}

LayoutUnit ToBorderBox(const Box& box, LayoutUnit size, LayoutUnit insets) {
  return box.Style().box_sizing == css::BoxSizing::kBorderBox ? std::max(size, insets) : size.NonNegative() + insets;
}

Offset RelativeOffset(const Box& box, const ConstraintSpace& space) {
  if (!box.IsLayer() || box.Style().position != css::Position::kRelative) return {};
  const Box* container = box.Parent();
  while (container->LivesOnLines()) container = container->Parent();
  const auto along = [&](Axis axis, std::optional<LayoutUnit> basis) {
    const AxisStyle style(box.Style(), space.writing_mode, axis);
    const std::optional<LayoutUnit> low = ResolveIfDefinite(style.Inset(false), basis);
    const std::optional<LayoutUnit> high = ResolveIfDefinite(style.Inset(true), basis);
    const bool high_wins = !low || (high && container->StartsAt(css::PhysicalSide(space.writing_mode, HighSide(axis))));
    return high_wins ? -high.value_or(0) : *low;
  };
  return {along(kInlineAxis, space.percent_inline_size), along(kBlockAxis, space.percent_block_size)};
}

// https://drafts.csswg.org/css-transforms-1/#transformation-matrix-computation
namespace {

const Box* ParentElementBox(const Box& box) {
  const Box* parent = box.Parent();
  while (parent && !parent->GetNode()) parent = parent->Parent();
  return parent;
}

Matrix4 AboutOrigin(const Matrix4& matrix, const css::TransformOrigin& origin, SizeF box) {
  const float x = origin.position.x.Resolve(box.width);
  const float y = origin.position.y.Resolve(box.height);
  return Matrix4::Translation(x, y, origin.z) * matrix * Matrix4::Translation(-x, -y, -origin.z);
}

}  // namespace

// https://drafts.csswg.org/css-transforms-2/#perspective-matrix-computation
Matrix4 PerspectiveAround(const Box& box) {
  const Box* parent = ParentElementBox(box);
  if (!parent || !parent->HasTransform() || !parent->Style().perspective) return {};
  const css::ComputedStyle& style = parent->Style();
  return AboutOrigin(Matrix4::Perspective(1 / std::max(*style.perspective, 1.0f)), {style.perspective_origin},
                     parent->placement.fragment->BorderBox().ToFloat().GetSize());
}

// https://drafts.csswg.org/css-transforms-2/#grouping-property-values
bool Preserves3d(const Box& box) {
  return box.HasTransform() && box.Style().transform_style == css::TransformStyle::kPreserve3d &&
         !box.Style().IsGroup() && !box.ClipsOverflow();
}

bool IsIn3dScene(const Box& box) {
  const Box* parent = ParentElementBox(box);
  return parent && Preserves3d(*parent);
}

Matrix4 Transform3dOf(const Fragment& fragment) {
  if (fragment.box->Role() == BoxRole::kForeignObject) return ToMatrix4(fragment.box->SvgTransform());
  const css::ComputedStyle& style = fragment.box->Style();
  const SizeF size = fragment.BorderBox().ToFloat().GetSize();
  Matrix4 matrix;
  for (const css::TransformSteps* steps : {&style.translate, &style.rotate, &style.scale, &style.transform}) {
    if (!steps->empty()) matrix = matrix * MatrixOf(css::ResolveTransform(*steps, size), size);
  }
  return AboutOrigin(matrix, style.transform_origin, size);
}

AffineTransform TransformOf(const Fragment& fragment) {
  if (fragment.box->Role() == BoxRole::kForeignObject) return fragment.box->SvgTransform();
  return ToAffine(Transform3dOf(fragment), fragment.BorderBox().ToFloat().GetSize());
}

LayoutUnit InkOutset(const Box& box) {
  if (!box.HasInkOutset()) return 0;
  const css::ComputedStyle& style = box.Style();
  float outset = std::max(0.0f, style.outline_width + style.outline_offset);
  for (const css::SharedList<css::Shadow>* shadows : {&style.box_shadow, &style.text_shadow}) {
    for (const css::Shadow& shadow : *shadows) {
      outset = std::max(outset, std::max(std::abs(shadow.x), std::abs(shadow.y)) + shadow.blur * 2 + shadow.spread);
    }
  }
  const float border =
      std::max({style.border_width.top, style.border_width.right, style.border_width.bottom, style.border_width.left});
  for (const css::BorderImageSide& side : style.border_image_outset)
    outset = std::max(outset, side.length.px * (side.is_number ? border : 1));
  return LayoutUnit::Ceil(outset);
}

}  // namespace bulkhead::layout
