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
  const LayoutUnit basis = fragment ? fragment->space.percent_inline_size : container.ContentBox().width;
  const Offset shift = RelativeOffset(box, basis, fragment ? fragment->space.percent_block_size : std::nullopt);
  const BoxEdges edges = ResolveEdges(box, basis);
  Edges margin = edges.margin;
  Edges inset{shift.y, -shift.x, -shift.y, shift.x};
  SizeF size;

  std::array<std::vector<float>, 2> tracks;

  if (fragment) {
    size = fragment->BorderBox().ToFloat().GetSize();

    for (const size_t axis : {0, 1}) {
      for (const LayoutUnit track : fragment->track_sizes[axis]) tracks[axis].push_back(track.ToFloat());
    }
    const LayoutRect rect = fragment->BorderBox().Moved(box.placement.offset - shift);
    if (box.IsOutOfFlow()) {
      const Edges gaps = GapsBetween(rect, container.PaddingBox());
      inset = {gaps.top - margin.top, gaps.right - margin.right, gaps.bottom - margin.bottom, gaps.left - margin.left};
    } else if (!box.IsInlineLevel() && !box.IsFloating() && container.box->Kind() == BoxKind::kBlock) {
      const Edges gaps = GapsBetween(rect, container.ContentBox());
      if (box.Style().margin.left.IsAuto()) margin.left = gaps.left.NonNegative();
      if (box.Style().margin.right.IsAuto()) margin.right = gaps.right.NonNegative();
    }
  }
  const Edges gutter = box.GetScrollbars().gutter;
  return {.border_box = size,
          .gutter = {gutter.Horizontal().ToFloat(), gutter.Vertical().ToFloat()},
          .margin = ToSides(margin),
          .padding = ToSides(edges.padding),
          .inset = ToSides(inset),
          .is_inline = box.LivesOnLines(),
          .tracks = std::move(tracks)};
}

}  // namespace bulkhead::layout
