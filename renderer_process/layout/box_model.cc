#include "renderer_process/layout/box_model.h"

#include "renderer_process/layout/intrinsic_sizes.h"
#include "renderer_process/layout/table/table_grid.h"
#include "renderer_process/layout/table/table_layout.h"

namespace bulkhead::layout {
namespace {

Edges ResolveSides(const css::Sides<css::Length>& sides, LayoutUnit basis) {
  return {Resolve(sides.top, basis), Resolve(sides.right, basis), Resolve(sides.bottom, basis),
          Resolve(sides.left, basis)};
}

LayoutUnit StretchedWidth(const ConstraintSpace& space, const BoxEdges& edges) {
  return std::max(space.available_inline_size - edges.margin.Horizontal(), edges.Insets().Horizontal());
}

// ContentSizes() counts percentages of padding as 0, but here their basis is known.
MinMax ContentSizesWith(Box& box, const BoxEdges& edges) {
  const MinMax sizes =
      box.Kind() == BoxKind::kTable ? TableContentSizes(box, TableMeasure::kForItself) : ContentSizes(box);
  return sizes + (edges.padding.Horizontal() - ResolveEdges(box, 0).padding.Horizontal());
}

// Scroll bars take their room from the content box, whatever `box-sizing` says.
LayoutUnit ToBorderBoxWithGutter(const Box& box, LayoutUnit size, LayoutUnit insets, LayoutUnit gutter) {
  return std::max(ToBorderBox(box, size, insets - gutter), insets);
}

bool HasAspectRatio(const css::ComputedStyle& style) {
  return style.aspect_ratio.width > 0 && style.aspect_ratio.height > 0;
}

// Carries a size from one axis to the other, measuring the box that `box-sizing` names.
LayoutUnit Transfer(const Box& box, LayoutUnit size, double ratio, LayoutUnit from_insets, LayoutUnit to_insets) {
  if (box.Style().box_sizing == css::BoxSizing::kContentBox) size -= from_insets;
  return ToBorderBox(box, size.Scaled(ratio), to_insets);
}

}  // namespace

BoxEdges ResolveEdges(const Box& box, LayoutUnit percent_inline_size) {
  // Collapsed borders are settled with the grid, which is only a cache.
  if (box.Kind() == BoxKind::kTable) TableGridOf(const_cast<Box&>(box));
  BoxEdges edges;
  const css::ComputedStyle& style = box.Style();
  if (box.HasEdges() && box.Kind() != BoxKind::kTableRow && box.Kind() != BoxKind::kTableSection) {
    const css::Sides<float>& border = style.border_width;
    edges.border = {LayoutUnit::From(border.top), LayoutUnit::From(border.right), LayoutUnit::From(border.bottom),
                    LayoutUnit::From(border.left)};
    edges.padding = ResolveSides(style.padding, percent_inline_size);
    if (!box.IsTableCell()) edges.margin = ResolveSides(style.margin, percent_inline_size);
  }
  if (const Edges* collapsed = box.CollapsedBorders()) {
    edges.border = *collapsed;
    if (box.Kind() == BoxKind::kTable) edges.padding = {};
  }
  if (box.HasGutter()) edges.border = edges.border + box.GetScrollbars().gutter;
  return edges;
}

LayoutUnit ToBorderBox(const Box& box, LayoutUnit size, LayoutUnit insets) {
  return box.Style().box_sizing == css::BoxSizing::kBorderBox ? std::max(size, insets) : size.NonNegative() + insets;
}

std::optional<LayoutUnit> ResolveWidth(Box& box, const css::Length& length, const ConstraintSpace& space,
                                       const BoxEdges& edges) {
  using Type = css::Length::Type;
  switch (length.type) {
    case Type::kAuto:
    case Type::kNone:
    case Type::kContent: return std::nullopt;
    case Type::kMinContent: return ContentSizesWith(box, edges).min;
    case Type::kMaxContent: return ContentSizesWith(box, edges).max;
    case Type::kFitContent: return ContentSizesWith(box, edges).Clamp(StretchedWidth(space, edges));
    case Type::kStretch: return StretchedWidth(space, edges);
    default:
      return ToBorderBoxWithGutter(box, Resolve(length, space.percent_inline_size), edges.Insets().Horizontal(),
                                   box.GetScrollbars().gutter.Horizontal());
  }
}

std::optional<LayoutUnit> ResolveHeight(const Box& box, const css::Length& length, const ConstraintSpace& space,
                                        const BoxEdges& edges) {
  if (length.type == css::Length::Type::kStretch && space.percent_block_size) {
    return std::max(*space.percent_block_size - edges.margin.Vertical(), edges.Insets().Vertical());
  }
  const std::optional<LayoutUnit> size = ResolveIfDefinite(length, space.percent_block_size);
  if (!size) return std::nullopt;
  return ToBorderBoxWithGutter(box, *size, edges.Insets().Vertical(), box.GetScrollbars().gutter.Vertical());
}

MinMax WidthLimits(Box& box, const ConstraintSpace& space, const BoxEdges& edges) {
  return {ResolveWidth(box, box.Style().min_width, space, edges).value_or(edges.Insets().Horizontal()),
          ResolveWidth(box, box.Style().max_width, space, edges).value_or(LayoutUnit::Max())};
}

MinMax HeightLimits(const Box& box, const ConstraintSpace& space, const BoxEdges& edges) {
  return {ResolveHeight(box, box.Style().min_height, space, edges).value_or(edges.Insets().Vertical()),
          ResolveHeight(box, box.Style().max_height, space, edges).value_or(LayoutUnit::Max())};
}

LayoutUnit UsedWidth(Box& box, const ConstraintSpace& space, const BoxEdges& edges) {
  if (space.fixed_inline_size) return *space.fixed_inline_size;
  const css::ComputedStyle& style = box.Style();
  std::optional<LayoutUnit> width = ResolveWidth(box, style.width, space, edges);
  if (!width && HasAspectRatio(style)) {
    if (const std::optional<LayoutUnit> height = ResolveHeight(box, style.height, space, edges)) {
      width = Transfer(box, *height, style.aspect_ratio.width / style.aspect_ratio.height, edges.Insets().Vertical(),
                       edges.Insets().Horizontal());
    }
  }
  if (!width) {
    width = StretchedWidth(space, edges);
    const bool fits_content =
        space.shrink_to_fit || box.Kind() == BoxKind::kTable || box.IsControl() || box.Role() == BoxRole::kLegend;
    if (fits_content) width = ContentSizesWith(box, edges).Clamp(*width);
  }
  const LayoutUnit limited = WidthLimits(box, space, edges).Clamp(*width);
  return box.Kind() == BoxKind::kTable ? std::max(limited, ContentSizesWith(box, edges).min) : limited;
}

std::optional<LayoutUnit> DefiniteHeight(const Box& box, const ConstraintSpace& space, const BoxEdges& edges,
                                         LayoutUnit width) {
  if (space.fixed_block_size) return space.fixed_block_size;
  // A cell's height is a minimum for its row, which the table applies.
  if (box.IsTableCell()) return std::nullopt;
  const css::ComputedStyle& style = box.Style();
  std::optional<LayoutUnit> height = ResolveHeight(box, style.height, space, edges);
  if (!height && HasAspectRatio(style)) {
    height = Transfer(box, width, style.aspect_ratio.height / style.aspect_ratio.width, edges.Insets().Horizontal(),
                      edges.Insets().Vertical());
  }
  if (!height) return std::nullopt;
  return HeightLimits(box, space, edges).Clamp(*height);
}

Offset RelativeOffset(const Box& box, LayoutUnit percent_inline_size, std::optional<LayoutUnit> percent_block_size) {
  if (!box.IsLayer() || box.Style().position != css::Position::kRelative) return {};
  const css::Sides<css::Length>& inset = box.Style().inset;
  const bool right_wins = inset.left.IsAuto() || (!inset.right.IsAuto() && box.Parent()->IsRtl());
  const std::optional<LayoutUnit> top = ResolveIfDefinite(inset.top, percent_block_size);
  return {right_wins ? -Resolve(inset.right, percent_inline_size) : Resolve(inset.left, percent_inline_size),
          top ? *top : -ResolveIfDefinite(inset.bottom, percent_block_size).value_or(0)};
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
  return LayoutUnit::Ceil(outset);
}

}  // namespace bulkhead::layout
