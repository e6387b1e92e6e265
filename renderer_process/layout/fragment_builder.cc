#include "renderer_process/layout/fragment_builder.h"

#include <unordered_map>
#include <utility>

#include "renderer_process/dom/element.h"
#include "renderer_process/layout/out_of_flow_layout.h"
#include "renderer_process/layout/style_font.h"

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

}  // namespace

FragmentBuilder::FragmentBuilder(Box& box, const ConstraintSpace& space) : fragment_(MakeRef<Fragment>()) {
  const BoxEdges edges = ResolveEdges(box, space.percent_inline_size);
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
  fragment_->width = UsedWidth(GetBox(), fragment_->space, GetEdges());
  known_height_ = DefiniteHeight(GetBox(), fragment_->space, GetEdges(), fragment_->width);
}

void FragmentBuilder::ResolveHeight(LayoutUnit content_height) {
  const Box& box = GetBox();
  if (box.HasContainment() && box.Style().UsedContainment().size) {
    content_height =
        GetEdges().Insets().Vertical() + LayoutUnit::From(box.Style().contain_intrinsic_height.value_or(0));
  }
  fragment_->content_height = content_height;
  if (known_height_ || GetBox().IsTableCell()) {
    fragment_->height = known_height_.value_or(content_height);
    // A height that only comes from a ratio gives way to the content.
    // https://drafts.csswg.org/css-sizing-4/#aspect-ratio-minimum
    const css::ComputedStyle& style = box.Style();
    if (!fragment_->space.fixed_block_size && style.height.IsAuto() && style.min_height.IsAuto() &&
        !style.IsScrollContainer() && !fragment_->depends_on_height) {
      fragment_->height =
          std::max(fragment_->height, std::min(content_height, HeightLimits(box, fragment_->space, GetEdges()).max));
    }
  } else {
    fragment_->height = HeightLimits(GetBox(), fragment_->space, GetEdges()).Clamp(content_height);
  }
}

ConstraintSpace FragmentBuilder::ChildSpace() const {
  const Edges insets = fragment_->border + fragment_->padding;
  const LayoutUnit width = (fragment_->width - insets.Horizontal()).NonNegative();
  ConstraintSpace space{
      .available_inline_size = width, .percent_inline_size = width, .trial_depth = fragment_->space.trial_depth};
  const Box& box = GetBox();
  space.is_in_columns = fragment_->space.is_in_columns;
  if (known_height_) {
    if (!fragment_->space.fixed_block_size_is_indefinite) {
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
  if (box.IsLayer()) offset += RelativeOffset(box, child->space.percent_inline_size, child->space.percent_block_size);
  if (box.HasPercentHeight() || (box.InQuirksMode() && child->depends_on_height)) fragment_->depends_on_height = true;
  for (PendingOutOfFlow pending : child->out_of_flow) {
    pending.static_position += offset;
    fragment_->out_of_flow.push_back(pending);
  }
  fragment_->children.push_back({std::move(child), offset});
}

void FragmentBuilder::AddOutOfFlow(Box& box, Offset static_position, uint8_t anchor_x, uint8_t anchor_y) {
  fragment_->out_of_flow.push_back({&box, &box, static_position, anchor_x, anchor_y});
}

void FragmentBuilder::ShiftContent(LayoutUnit down) {
  if (down == 0) return;
  for (ChildFragment& child : fragment_->children) child.offset.y += down;
  for (LineItem& item : fragment_->items) item.rect.y += down;
  for (PendingOutOfFlow& pending : fragment_->out_of_flow) pending.static_position.y += down;
  if (fragment_->first_baseline) *fragment_->first_baseline += down;
  if (fragment_->last_baseline) *fragment_->last_baseline += down;
}

FragmentPtr FragmentBuilder::Finish() {
  if (!fragment_->out_of_flow.empty()) LayOutContainedBoxes();
  MeasureOverflow();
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
      ChildFragment child = LayoutOutOfFlow(pending, rect, containing->IsRtl());
      AddChild(std::move(child.fragment), child.offset);
      fragment_->depends_on_height = true;
    } else {
      pending.below = &own;
      passing.push_back(pending);
    }
  }
  fragment_->out_of_flow = std::move(passing);
}

void FragmentBuilder::MeasureOverflow() {
  Fragment& fragment = *fragment_;
  const Box& box = GetBox();
  const bool scrolls = box.IsScrollContainer() || box.Role() == BoxRole::kViewport;
  LayoutRect scrollable = fragment.PaddingBox();
  LayoutRect ink = fragment.BorderBox().Outset(InkOutset(box));
  const LayoutRect own_ink = ink;

  // A scroll container can be scrolled past its in-flow content by its padding.
  const auto add_in_flow = [&](const LayoutRect& rect) {
    scrollable.Extend({rect.x, rect.y, rect.width + fragment.padding.right, rect.height + fragment.padding.bottom});
  };
  for (const auto& [child, offset] : fragment.children) {
    ink.Extend(child->ink_overflow.Moved(offset));
    if (scrolls && !child->box->IsOutOfFlow()) {
      add_in_flow({offset.x, offset.y, child->width, child->height + child->margin.bottom});
    }
    const bool stays_in_view =
        box.Role() == BoxRole::kViewport && child->box->Style().position == css::Position::kFixed;
    if (!stays_in_view && !child->outer_overflow.IsEmpty()) scrollable.Extend(child->outer_overflow.Moved(offset));
  }
  for (const LineItem& item : fragment.items) {
    // Glyphs may lean and reach out of their boxes.
    ink.Extend(item.rect.Outset(item.rect.height / 2 + InkOutset(*item.box)));
    // It can be scrolled to the bottom of its last line, even one that is blank.
    if (scrolls && item.type <= LineItem::Type::kLineBreak) {
      const LayoutUnit leading = (LineHeightOf(item.box->Style()) - item.rect.height).NonNegative();
      add_in_flow({fragment.border.left, item.rect.y, 0, item.rect.height + leading - (leading / 2).Floor()});
    }
    if (item.rect.IsEmpty()) continue;
    scrolls&& item.type == LineItem::Type::kText ? add_in_flow(item.rect) : scrollable.Extend(item.rect);
  }
  fragment.scrollable_overflow = scrollable;

  fragment.outer_overflow = fragment.BorderBox();
  fragment.outer_overflow.Extend(scrollable);
  fragment.ink_overflow = ink;
  if (box.ClipsOverflow()) {
    fragment.outer_overflow = box.ApplyClip(fragment.outer_overflow, fragment.BorderBox());
    fragment.ink_overflow = box.ApplyClip(ink, own_ink);
  }
  if (box.HasTransform()) {
    const AffineTransform transform = TransformOf(fragment);
    fragment.outer_overflow = LayoutRect::Around(transform.Map(fragment.outer_overflow.ToFloat()));
  }
}

}  // namespace bulkhead::layout
