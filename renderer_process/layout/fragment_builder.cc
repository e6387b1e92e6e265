#include "renderer_process/layout/fragment_builder.h"

#include <unordered_map>
#include <utility>

#include "renderer_process/dom/element.h"
#include "renderer_process/layout/out_of_flow_layout.h"
#include "renderer_process/layout/overflow.h"
#include "renderer_process/layout/turned_fragments.h"

namespace bulkhead::layout {
namespace {

using InlineRects = std::unordered_map<const Box*, LayoutRect>;

// A positioned inline box contains from the start of its first part to the end of its last.
InlineRects InlineContainingRects(const Fragment& fragment) {
  InlineRects rects;
  for (const LineItem& item : fragment.items) {
    if (item.box->Kind() != BoxKind::kInline || !item.box->IsLayer()) continue;
    const LayoutRect part = item.rect.Inset(ResolveEdges(*item.box, 0).border);
    LayoutRect& rect = rects.try_emplace(item.box, part).first->second;
    const LayoutUnit left = item.box->IsRtl() ? part.x : rect.x;
    const LayoutUnit right = item.box->IsRtl() ? rect.Right() : part.Right();
    rect = {left, rect.y, (right - left).NonNegative(), part.Bottom() - rect.y};
  }
  return rects;
}

// https://quirks.spec.whatwg.org/#the-html-element-fills-the-viewport-quirk, and the one after it for the body.
LayoutUnit QuirkyMinimumHeight(const Fragment& fragment) {
  const Box& box = *fragment.box;
  const bool fills = (box.Role() == BoxRole::kRoot || box.Role() == BoxRole::kBody) && box.InQuirksMode() &&
                     !box.IsInlineLevel() && !box.IsFloating() && !box.IsOutOfFlow();
  if (!fills) return 0;
  return fragment.space.percent_block_size.value_or(0) - fragment.margin_before.Sum() - fragment.margin.bottom;
}

}  // namespace

FragmentBuilder::FragmentBuilder(Box& box, const ConstraintSpace& space) : fragment_(MakeRef<Fragment>()) {
  const BoxEdges edges = ResolveEdges(box, space);
  fragment_->box = &box;
  fragment_->space = space;
  fragment_->margin = edges.margin;
  fragment_->border = edges.border;
  fragment_->padding = edges.padding;
  // https://html.spec.whatwg.org/#concept-rendering-elements-with-margins
  const bool may_drop =
      box.InQuirksMode() && !dom::IsHtml(box.GetNode(), "form"_name) && !dom::IsHtml(box.GetNode(), "hr"_name);
  fragment_->margin_before = MarginStrut::Of(edges.margin.top, may_drop && box.Style().has_quirky_margin_top);
  fragment_->margin_after = MarginStrut::Of(edges.margin.bottom, may_drop && box.Style().has_quirky_margin_bottom);
}

FragmentBuilder::FragmentBuilder(const Fragment& original, const ConstraintSpace& space)
    : fragment_(MakeRef<Fragment>(original)), known_height_(space.fixed_block_size) {
  fragment_->space = space;
}

void FragmentBuilder::ResolveSize() {
  BoxSizer sizer = Sizer();
  fragment_->width = sizer.UsedWidth();
  known_height_ = sizer.KnownHeight(fragment_->width);
}

void FragmentBuilder::ResolveHeight(LayoutUnit content_height) {
  const Box& box = GetBox();
  if (box.HasContainment() && box.Style().UsedContainment().size)
    content_height = GetEdges().Insets().Vertical() + box.StyleAlong(kBlockAxis).ContainedSize();
  fragment_->content_height = content_height = std::max(content_height, QuirkyMinimumHeight(*fragment_));
  // Content that takes its height from the box cannot also stretch it.
  const bool stays = known_height_ && fragment_->depends_on_height && box.StyleAlong(kBlockAxis).Size().IsAuto();
  fragment_->height = stays ? *known_height_ : Sizer().UsedHeight(fragment_->width, content_height);
}

ConstraintSpace FragmentBuilder::ChildSpace() const {
  const Edges insets = fragment_->border + fragment_->padding;
  const LayoutUnit width = (fragment_->width - insets.Horizontal()).NonNegative();
  ConstraintSpace space{.available_inline_size = width,
                        .percent_inline_size = width,
                        .writing_mode = fragment_->space.writing_mode,
                        .trial_depth = fragment_->space.trial_depth};
  const Box& box = GetBox();
  space.is_in_columns = fragment_->space.is_in_columns;
  if (known_height_) {
    if (!fragment_->space.block_size_is_indefinite) {
      space.percent_block_size = (*known_height_ - insets.Vertical()).NonNegative();
    }
  } else if (box.InQuirksMode() && box.Kind() == BoxKind::kBlock && !box.IsTableCell() && !box.IsOutOfFlow()) {
    // https://quirks.spec.whatwg.org/#the-percentage-height-calculation-quirk
    space.percent_block_size = fragment_->space.percent_block_size;
    if (space.percent_block_size && (box.Role() == BoxRole::kRoot || box.Role() == BoxRole::kBody)) {
      space.percent_block_size = (*space.percent_block_size - (fragment_->margin + insets).Vertical()).NonNegative();
    }
  }
  return space;
}

void FragmentBuilder::AddChild(FragmentPtr child, Offset offset) {
  const Box& box = *child->box;
  if (box.IsLayer()) offset += RelativeOffset(box, child->space);
  if (box.UsesContainerHeight(fragment_->space.writing_mode) || (box.InQuirksMode() && child->depends_on_height))
    fragment_->depends_on_height = true;
  for (PendingOutOfFlow pending : child->out_of_flow) {
    pending.static_position += offset;
    fragment_->out_of_flow.push_back(pending);
  }
  fragment_->children.push_back({std::move(child), offset});
}

void FragmentBuilder::AddOutOfFlow(Box& box, const LayoutRect& area, std::array<StaticAnchor, 2> anchors) {
  const Offset static_position = area.Origin() + Offset{area.width * anchors[kInlineAxis].halves / 2,
                                                        area.height * anchors[kBlockAxis].halves / 2};
  fragment_->out_of_flow.push_back({&box, &box, static_position, anchors});
}

void FragmentBuilder::ShiftContent(LayoutUnit down) {
  if (down == 0) return;
  for (ChildFragment& child : fragment_->children) child.offset.y += down;
  for (LineItem& item : fragment_->items) item.rect.y += down;
  for (PendingOutOfFlow& pending : fragment_->out_of_flow) pending.static_position.y += down;
  for (auto* baseline : {&fragment_->first_baseline, &fragment_->last_baseline, &fragment_->line_baseline}) {
    if (*baseline) **baseline += down;
  }
}

FragmentPtr FragmentBuilder::Finish(const std::optional<LayoutRect>& content_bounds) {
  if (!fragment_->out_of_flow.empty()) LayOutContainedBoxes();
  const css::WritingMode mode = fragment_->space.writing_mode;
  if (mode == kScreenAxes) {
    for (ChildFragment& child : fragment_->children) {
      if (child.fragment->on_screen) child.fragment = FragmentPtr(child.fragment->on_screen);
    }
    MeasureOverflow(*fragment_, content_bounds);
  } else {
    RefPtr<Fragment> turned = TurnToScreen(*fragment_);
    MeasureOverflow(*turned, content_bounds.transform(Turn(mode, kScreenAxes, fragment_->width, fragment_->height)));
    fragment_->on_screen = std::move(turned);
  }
  return std::move(fragment_);
}

void FragmentBuilder::LayOutContainedBoxes() {
  Box& own = GetBox();
  std::vector<PendingOutOfFlow> passing;
  const InlineRects inline_rects = InlineContainingRects(*fragment_);
  // The list grows while it is read, as an absolute box may hold a fixed one.
  for (size_t index = 0; index != fragment_->out_of_flow.size();) {
    PendingOutOfFlow pending = fragment_->out_of_flow[index++];
    // A copy of a finished fragment has seen it before.
    if (pending.below == &own) {
      passing.push_back(pending);
      continue;
    }
    // Only inline boxes, which have no builder, can lie between `below` and this one.
    const Box* containing = pending.below->Parent();
    while (containing != &own && !containing->CanContain(*pending.box)) containing = containing->Parent();
    if (containing->CanContain(*pending.box)) {
      const auto found = inline_rects.find(containing);
      const LayoutRect rect =
          found != inline_rects.end() ? found->second : pending.grid_area.value_or(fragment_->PaddingBox());
      ChildFragment child = LayoutOutOfFlow(pending, rect, *containing, fragment_->space.writing_mode);
      AddChild(std::move(child.fragment), child.offset);
      fragment_->depends_on_height = true;
    } else {
      pending.below = &own;
      passing.push_back(pending);
    }
  }
  fragment_->out_of_flow = std::move(passing);
}

}  // namespace bulkhead::layout
