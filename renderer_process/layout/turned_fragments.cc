#include "renderer_process/layout/turned_fragments.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "renderer_process/dom/document.h"
#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/layout_engine.h"

namespace bulkhead::layout {
namespace {

// How long the lines of an orthogonal flow may be if its container's block size is not known.
// https://drafts.csswg.org/css-writing-modes-4/#orthogonal-auto
LayoutUnit FallbackLineLength(const Box& box) {
  const Box* owner = &box;
  while (!owner->GetNode()) owner = owner->Parent();
  const SizeF viewport = LayoutEngine::From(owner->GetNode()->NodeDocument()).ViewportSizeForLines();
  const css::WritingMode mode = box.GetWritingMode();
  const LayoutUnit most = LayoutUnit::From(css::IsVertical(mode) ? viewport.height : viewport.width);

  const Box* parent = box.Parent();
  while (parent->LivesOnLines()) parent = parent->Parent();
  const AxisStyle style(parent->Style(), mode, kInlineAxis);
  const LayoutUnit insets = ResolveEdges(*parent, 0, mode).Insets().Horizontal();
  const auto inner = [&](const css::Length& length, LayoutUnit otherwise) {
    return length.IsFixed() ? ToBorderBox(*parent, Resolve(length, 0), insets) - insets : otherwise;
  };
  return std::min(most, MinMax{inner(style.Min(), 0), inner(style.Max(), most)}.Clamp(inner(style.Size(), most)));
}

void TurnEdges(const Fragment& from, const Turn& turn, Fragment& to) {
  const LayoutRect rect = turn(from.BorderBox());
  to.width = rect.width;
  to.height = rect.height;
  to.margin = turn(from.margin);
  to.border = turn(from.border);
  to.padding = turn(from.padding);
  to.decoration_inset = turn(from.decoration_inset);
}

PendingOutOfFlow TurnPending(PendingOutOfFlow pending, const Turn& turn) {
  pending.static_position = turn(pending.static_position);
  const std::array<StaticAnchor, 2> anchors = pending.anchors;
  for (const Axis axis : {kInlineAxis, kBlockAxis}) {
    StaticAnchor& anchor = pending.anchors[turn(axis)] = anchors[axis];
    if (turn(LowSide(axis)) != LowSide(turn(axis))) anchor.halves = 2 - anchor.halves;
  }
  return pending;
}

}  // namespace

ConstraintSpace InOwnAxes(const Box& box, const ConstraintSpace& space) {
  ConstraintSpace own = space;
  own.writing_mode = box.GetWritingMode();
  own.is_in_columns = false;
  own.lines_until_clamp = 0;
  if (!css::AreOrthogonal(own.writing_mode, space.writing_mode)) return own;

  own.percent_inline_size = space.percent_block_size ? *space.percent_block_size : FallbackLineLength(box);
  own.available_inline_size = space.available_block_size.value_or(own.percent_inline_size);
  own.percent_block_size = space.is_measuring ? std::nullopt : std::optional(space.percent_inline_size);
  own.available_block_size = space.is_measuring ? std::nullopt : std::optional(space.available_inline_size);
  own.edge_basis = space.edge_basis.value_or(space.percent_inline_size);
  std::swap(own.fixed_inline_size, own.fixed_block_size);
  // A row that is not sized yet is as good as endless. https://drafts.csswg.org/css-grid-2/#algo-overview
  own.is_measuring = !space.percent_block_size && box.Parent()->Kind() == BoxKind::kGrid;
  own.shrink_to_fit = true;
  own.baseline_shift = 0;
  return own;
}

FragmentPtr OutsideOf(FragmentPtr own, const ConstraintSpace& space) {
  const Turn turn(own->space.writing_mode, space.writing_mode, own->width, own->height);
  RefPtr<Fragment> outside = MakeRef<Fragment>();
  outside->box = own->box;
  outside->space = space;
  TurnEdges(*own, turn, *outside);
  outside->margin_before = MarginStrut::Of(outside->margin.top, /*is_quirky=*/false);
  outside->margin_after = MarginStrut::Of(outside->margin.bottom, /*is_quirky=*/false);
  outside->depends_on_height = true;
  outside->content_height = outside->height;
  // Its baselines are of use only if its lines run the same way.
  if (turn(kBlockAxis) == kBlockAxis) {
    for (const auto baseline : {&Fragment::first_baseline, &Fragment::last_baseline, &Fragment::line_baseline})
      (*outside).*baseline = ((*own).*baseline).transform([&](LayoutUnit y) { return turn(Offset{0, y}).y; });
  }
  for (const PendingOutOfFlow& pending : own->out_of_flow) outside->out_of_flow.push_back(TurnPending(pending, turn));
  outside->on_screen = OnScreen(own);
  outside->turned_from = std::move(own);
  return outside;
}

RefPtr<Fragment> TurnToScreen(const Fragment& fragment) {
  const Turn turn(fragment.space.writing_mode, kScreenAxes, fragment.width, fragment.height);
  RefPtr<Fragment> turned = MakeRef<Fragment>(fragment);
  turned->on_screen = nullptr;
  TurnEdges(fragment, turn, *turned);
  for (auto& [child, offset] : turned->children) {
    offset = turn(child->BorderBox().Moved(offset)).Origin();
    child = OnScreen(child);
  }
  for (LineItem& item : turned->items) item.rect = turn(item.rect);
  std::vector<CollapsedBorder> borders;
  for (const CollapsedBorder& border : fragment.collapsed_borders)
    borders.push_back({turn(border.rect), border.source, turn(border.side), border.style, border.color});
  turned->collapsed_borders = css::SharedList(std::move(borders));
  return turned;
}

}  // namespace bulkhead::layout
