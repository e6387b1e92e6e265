#include "renderer_process/layout/sticky_position.h"

#include <algorithm>
#include <ranges>
#include <vector>

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/placement.h"

namespace bulkhead::layout {
namespace {

bool IsSticky(const Box& box) { return box.IsLayer() && box.Style().position == css::Position::kSticky; }

// The inline box that takes this one along when it moves, if there is any.
const Box* InlineAround(const Box& box) {
  const Box* parent = box.Parent();
  return parent && parent->LivesOnLines() && parent->placement.container == box.placement.container ? parent : nullptr;
}

// How far one axis of a sticky box moves to stay in the view, without leaving its containing block.
LayoutUnit StickyShift(MinMax box, MinMax view, MinMax block, const css::Length& start, const css::Length& end) {
  LayoutUnit shift = 0;
  const LayoutUnit size = view.max - view.min;
  if (!end.IsAuto()) {
    shift = -std::min(box.max - (view.max - Resolve(end, size)), box.min - block.min).NonNegative();
  }
  if (!start.IsAuto()) {
    shift += std::min(view.min + Resolve(start, size) - (box.min + shift), block.max - (box.max + shift)).NonNegative();
  }
  return shift;
}

}  // namespace

// Where one sticks depends on where those around it have stuck, so this works from the scroller inwards.
Offset StickyOffset(const Box& box) {
  const Box* moved = &box;
  while (moved && !IsSticky(*moved)) moved = InlineAround(*moved);
  if (!moved) return {};

  std::vector<const Box*> chain;
  const Box* scroller = moved;
  do {
    chain.push_back(scroller);
    scroller = InlineAround(*scroller) ? scroller->Parent() : scroller->placement.container;
  } while (!scroller->IsViewport() && !scroller->IsScrollContainer());
  const bool is_fixed = scroller->IsViewport() && chain.back()->Style().position == css::Position::kFixed;
  const LayoutRect view =
      scroller->placement.fragment->ContentBox().Moved(is_fixed ? Offset() : scroller->placement.scroll);

  const Box* block = scroller;
  Offset block_origin;
  Offset origin;
  Offset in_container;
  for (const Box* at : std::views::reverse(chain)) {
    if (!InlineAround(*at)) in_container = {};
    if (IsSticky(*at)) {
      const LayoutRect own = BoundsOf(RectsInFlow(*at)).Moved(origin);
      const Edges margin = at->LivesOnLines() ? Edges() : at->placement.fragment->margin;
      // As in Chromium, a grid item is not held to its area.
      const Fragment& outer = *block->placement.fragment;
      const LayoutRect content =
          block == scroller ? outer.scrollable_overflow.Inset(outer.padding) : outer.ContentBox();
      const LayoutRect limits = content.Inset(margin).Moved(block_origin);
      const auto& [top, right, bottom, left] = at->Style().inset;
      const Offset shift = {
          StickyShift({own.x, own.Right()}, {view.x, view.Right()}, {limits.x, limits.Right()}, left, right),
          StickyShift({own.y, own.Bottom()}, {view.y, view.Bottom()}, {limits.y, limits.Bottom()}, top, bottom)};
      origin += shift;
      in_container += shift;
    }
    origin += at->placement.offset;
    // A table's cells and rows stick within the whole table.
    if (at->Kind() > BoxKind::kTable) continue;
    block = at;
    block_origin = origin;
  }
  return in_container;
}

}  // namespace bulkhead::layout
