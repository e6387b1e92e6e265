#include "renderer_process/layout/used_box.h"

#include "renderer_process/layout/box_model.h"

namespace bulkhead::layout {
namespace {

css::Sides<float> ToSides(const Edges& edges) {
  return {edges.top.ToFloat(), edges.right.ToFloat(), edges.bottom.ToFloat(), edges.left.ToFloat()};
}

Edges GapsBetween(const LayoutRect& inner, const LayoutRect& outer) {
  return {inner.y - outer.y, outer.Right() - inner.Right(), outer.Bottom() - inner.Bottom(), inner.x - outer.x};
}

}  // namespace

css::UsedBox MeasureUsedBox(const Box& box) {
  const Fragment& container = *box.placement.container->placement.fragment;
  const Fragment* fragment = box.placement.fragment.Get();
  const LayoutRect content = Turn(kScreenAxes, container.space.writing_mode)(container.ContentBox());
  const ConstraintSpace space =
      fragment ? fragment->space
               : ConstraintSpace{.percent_inline_size = content.width, .writing_mode = container.space.writing_mode};
  const Offset shift = Turn(space.writing_mode, kScreenAxes)(RelativeOffset(box, space));
  const BoxEdges edges = ResolveEdges(box, space.edge_basis.value_or(space.percent_inline_size), kScreenAxes);
  Edges margin = edges.margin;
  Edges inset{shift.y, -shift.x, -shift.y, shift.x};
  SizeF size;
  if (fragment) {
    size = fragment->BorderBox().ToFloat().GetSize();
    const LayoutRect rect = fragment->BorderBox().Moved(box.placement.offset - shift);
    if (box.IsOutOfFlow()) {
      const Edges gaps = GapsBetween(rect, container.PaddingBox());
      inset = {gaps.top - margin.top, gaps.right - margin.right, gaps.bottom - margin.bottom, gaps.left - margin.left};
    } else if (!box.IsInlineLevel() && !box.IsFloating() && container.box->Kind() == BoxKind::kBlock) {
      const Edges gaps = GapsBetween(rect, container.ContentBox());
      for (const css::Side end : {css::Side::kLeft, css::Side::kRight}) {
        const css::Side side = css::PhysicalSide(container.space.writing_mode, end);
        if (css::OnSide(box.Style().margin, side).IsAuto())
          css::OnSide(margin, side) = css::OnSide(gaps, side).NonNegative();
      }
    }
  }
  const Edges gutter = box.GetScrollbars().gutter;
  return {.border_box = size,
          .gutter = {gutter.Horizontal().ToFloat(), gutter.Vertical().ToFloat()},
          .margin = ToSides(margin),
          .padding = ToSides(edges.padding),
          .inset = ToSides(inset),
          .is_inline = box.LivesOnLines(),
          .tracks = fragment ? fragment->tracks : css::SharedList<css::UsedTracks>()};
}

}  // namespace bulkhead::layout
