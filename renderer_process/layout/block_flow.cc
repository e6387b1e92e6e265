#include "renderer_process/layout/block_flow.h"

#include <utility>

#include "renderer_process/layout/alignment.h"
#include "renderer_process/layout/layout_box.h"

namespace bulkhead::layout {

bool WasInlineLevel(const Box& out_of_flow) {
  const css::Display display = out_of_flow.Style().original_display;
  return display == css::Display::kInline || display == css::Display::kInlineBlock ||
         display == css::Display::kInlineFlex || display == css::Display::kInlineGrid ||
         display == css::Display::kInlineTable;
}

BlockFlow::BlockFlow(FragmentBuilder& builder, const Edges& insets, LayoutUnit top)
    : builder_(builder),
      box_(builder.GetBox()),
      is_root_(box_.IsFormattingRoot()),
      drops_quirky_margins_(box_.InQuirksMode() && (box_.Role() == BoxRole::kBody || box_.IsTableCell())),
      left_(insets.left),
      right_(std::max(left_, builder->width - insets.right)),
      child_space_(builder.ChildSpace()),
      floats_(builder->space.floats.Items()),
      cursor_(top),
      start_is_settled_(is_root_ || top > 0) {
  if (box_.HasColumns()) {
    child_space_.available_inline_size = child_space_.percent_inline_size = right_ - left_;
    child_space_.is_in_columns = true;
  }
  if (!is_root_) child_space_.lines_until_clamp = builder->space.lines_until_clamp;
  if (box_.Style().ClampsLines()) child_space_.lines_until_clamp = std::min<int>(box_.Style().line_clamp, UINT16_MAX);
}

// `bottom` is that of the last of them. https://drafts.csswg.org/css-overflow-4/#line-clamp
void BlockFlow::CountLines(uint16_t count, LayoutUnit bottom) {
  if (child_space_.lines_until_clamp == 0) return;
  builder_->clamped_lines += count;
  child_space_.lines_until_clamp -= count;
  if (child_space_.lines_until_clamp == 0) builder_->clamp_bottom = bottom;
}

// https://html.spec.whatwg.org/#margin-collapsing-quirks
MarginStrut BlockFlow::Joined(const MarginStrut& margin) const {
  return pending_.With(drops_quirky_margins_ && !has_content_ ? margin.WithoutQuirky() : margin);
}

void BlockFlow::SettleStart(const MarginStrut& margins) {
  if (!start_is_settled_) builder_->margin_before = builder_->margin_before.With(margins);
  start_is_settled_ = has_content_ = true;
  follows_clearance_ = false;
}

std::optional<LayoutRect> BlockFlow::Place(Box& child, Offset shift) {
  if (child.IsOutOfFlow()) {
    // A box that would have been inline starts where an empty line would.
    const bool was_inline = WasInlineLevel(child);
    const Band band = was_inline ? BandAt(NextTop(), 0) : Band{left_, right_};
    const uint8_t anchor = box_.IsRtl() ? 2 : 0;
    LayoutUnit x = box_.IsRtl() ? band.right : band.left;
    if (was_inline) {
      const LayoutUnit indent = has_content_ ? 0 : Resolve(box_.Style().text_indent, right_ - left_);
      x = band.left + (box_.IsRtl() ? 0 : indent) +
          LineAlignmentOffset(box_.Style().text_align, band.Width() - indent, box_.IsRtl());
    }
    builder_.AddOutOfFlow(child, LayoutRect{x, NextTop()}.Moved(shift), {StaticAnchor{anchor}});
  } else if (child.IsFloating()) {
    PlaceFloat(LayoutShrunk(child), NextTop(), shift);
  } else if (!child.IsOutsideMarker() && child.Role() != BoxRole::kLegend) {
    return PlaceBlock(child, shift);
  }
  return std::nullopt;
}

FragmentPtr BlockFlow::LayoutShrunk(Box& child) const {
  ConstraintSpace space = child_space_;
  space.shrink_to_fit = true;
  return LayoutBox(child, space);
}

void BlockFlow::PlaceFloat(FragmentPtr fragment, LayoutUnit top, Offset shift) {
  const bool is_left = fragment->box->FloatsLeft();
  const LayoutUnit width = fragment->MarginBoxWidth();
  const Offset corner = floats_.FindPlace(
      width, is_left, std::max(top, floats_.ClearanceEdge(fragment->box->UsedClear())), left_, right_);
  floats_.Add({is_left ? corner.x + width : corner.x, corner.y, corner.y + fragment->MarginBoxHeight(), is_left});
  const Offset offset = corner + Offset{fragment->margin.left, fragment->margin.top};
  builder_.AddChild(std::move(fragment), offset + shift);
}

void BlockFlow::AddLine(LayoutUnit top, LayoutUnit bottom, LayoutUnit baseline) {
  if (child_space_.is_in_columns) builder_->lines.push_back({top, bottom});
  const bool is_shown = !builder_->clamp_bottom;
  CountLines(1, bottom);
  SettleStart(std::exchange(pending_, {}));
  cursor_ = bottom;
  if (!builder_->first_baseline) builder_->first_baseline = baseline;
  if (is_shown) builder_->last_baseline = builder_->line_baseline = baseline;
}

// https://drafts.csswg.org/css2/#blockwidth
LayoutUnit BlockFlow::AlignedLeft(const Box& child, LayoutUnit width, const Edges& margin, const Band& band) const {
  const LayoutUnit start = band.left + margin.left;
  const LayoutUnit free = band.Width() - margin.Horizontal() - width;
  if (free == 0) return start;
  // https://drafts.csswg.org/css-align-3/#justify-block
  const AxisStyle style(child.Style(), child_space_.writing_mode, kInlineAxis);
  const css::BoxAlignment alignment = SelfAlignmentOf(child, box_, kInlineAxis);
  if (free < 0 || style.AutoMargins() > 0 || IsPositional(alignment)) {
    const LayoutUnit offset = OffsetFromStart(alignment, free, style, box_.IsRtl());
    return start + (box_.IsRtl() ? free - offset : offset);
  }
  switch (box_.Style().text_align) {
    case css::TextAlign::kWebkitLeft: return start;
    case css::TextAlign::kWebkitCenter: return start + free / 2;
    case css::TextAlign::kWebkitRight: return start + free;
    default: return box_.IsRtl() ? start + free : start;
  }
}

LayoutRect BlockFlow::PlaceBlock(Box& child, Offset shift) {
  Placed placed;
  child_space_.shrink_to_fit = IsPositional(SelfAlignmentOf(child, box_, kInlineAxis));
  if (child_space_.is_in_columns && child.SpansColumns()) {
    const ConstraintSpace space = builder_.ChildSpace();
    placed.fragment = LayoutBox(child, space);
    placed.offset = {
        AlignedLeft(child, placed.fragment->width, placed.fragment->margin,
                    {left_, left_ + space.available_inline_size}),
        std::max(TopAfter(Joined(placed.fragment->margin_before)), floats_.ClearanceEdge(css::Clear::kBoth))};
  } else if (floats_.IsEmpty()) {
    placed.fragment = LayoutBox(child, child_space_);
    placed.offset = {AlignedLeft(child, placed.fragment->width, placed.fragment->margin, {left_, right_}),
                     TopAfter(Joined(placed.fragment->margin_before))};
  } else {
    placed = child.IsFormattingRoot() ? FitBetweenFloats(child) : FlowAroundFloats(child);
  }
  child_space_.shrink_to_fit = false;

  const Fragment& fragment = *placed.fragment;
  const Offset offset =
      placed.offset + Offset{0, fragment.first_baseline ? RoomForMarker(*fragment.first_baseline) : 0};
  if (fragment.collapses_through && !placed.has_clearance) {
    pending_ = Joined(fragment.margin_before.With(fragment.margin_after));
  } else {
    // Clearance keeps the child's margin from collapsing with those above it.
    SettleStart(placed.has_clearance ? pending_ : Joined(fragment.margin_before));
    cursor_ = offset.y + fragment.height;
    pending_ = fragment.margin_after;
    // The margins of an empty box with clearance collapse with those after it, but not through its parent's bottom.
    if (fragment.collapses_through) {
      cursor_ -= fragment.margin_before.Sum();
      pending_ = pending_.With(fragment.margin_before);
      follows_clearance_ = true;
    }
  }

  for (const Exclusion& exclusion : fragment.overhanging_floats) floats_.Add(exclusion.Moved(offset));
  TakeBaselines(fragment, offset.y);
  if (fragment.clamped_lines > 0 && !child.IsFormattingRoot())
    CountLines(fragment.clamped_lines, offset.y + fragment.clamp_bottom.value_or(0));
  const LayoutRect border_box = fragment.BorderBox().Moved(offset + shift);
  builder_.AddChild(std::move(placed.fragment), offset + shift);
  return border_box;
}

void BlockFlow::TakeBaselines(const Fragment& child, LayoutUnit top) {
  if (builder_->clamp_bottom) return;
  if (child.first_baseline && !builder_->first_baseline) builder_->first_baseline = top + *child.first_baseline;
  if (child.last_baseline) builder_->last_baseline = top + *child.last_baseline;
  if (child.line_baseline) {
    builder_->line_baseline = top + *child.line_baseline;
  } else if (child.box->Kind() == BoxKind::kBlock && child.box->IsScrollContainer()) {
    builder_->line_baseline = top + child.height + child.margin.bottom;
  }
}

// The child's lines avoid the floats, so it must know where it is. But that depends on the margins that collapse
// through its top, which only its layout finds. So it is laid out at a guess, and again if that was wrong.
BlockFlow::Placed BlockFlow::FlowAroundFloats(Box& child) {
  const BoxEdges edges = ResolveEdges(child, child_space_);
  const LayoutUnit x =
      AlignedLeft(child, BoxSizer(child, child_space_, edges).UsedWidth(), edges.margin, {left_, right_});
  const LayoutUnit clearance_edge = floats_.ClearanceEdge(child.UsedClear());
  const FragmentPtr& earlier = child.cache.fragments[0] ? child.cache.fragments[0] : child.placement.fragment;
  LayoutUnit top = TopAfter(Joined(earlier ? earlier->margin_before : MarginStrut::Of(edges.margin.top, false)));

  ConstraintSpace space = child_space_;
  space.floats = floats_.Below({x, std::max(top, clearance_edge)});
  FragmentPtr fragment = LayoutBox(child, space);
  if (const LayoutUnit actual = TopAfter(Joined(fragment->margin_before)); actual != top) {
    top = actual;
    space.floats = floats_.Below({x, std::max(top, clearance_edge)});
    fragment = LayoutBox(child, space);
  }
  return {std::move(fragment), {x, std::max(top, clearance_edge)}, clearance_edge > top};
}

// A new formatting context may not overlap floats: it narrows, or moves down.
// https://drafts.csswg.org/css2/#bfc-next-to-float
BlockFlow::Placed BlockFlow::FitBetweenFloats(Box& child) {
  const BoxEdges edges = ResolveEdges(child, child_space_);
  const Edges& margin = edges.margin;
  const LayoutUnit natural_top = TopAfter(Joined(MarginStrut::Of(margin.top, child.Style().has_quirky_margin_top)));
  LayoutUnit top = std::max(natural_top, floats_.ClearanceEdge(child.UsedClear()));
  ConstraintSpace space = child_space_;
  // Trials within trials multiply, so past a few the box just keeps clear of all the floats below its top.
  constexpr uint8_t kMaxTrialDepth = 6;
  const LayoutUnit first_guess = space.trial_depth < kMaxTrialDepth ? 0 : LayoutUnit::Max();
  if (first_guess == 0 && floats_.ClearanceEdge(css::Clear::kBoth) > top) ++space.trial_depth;
  LayoutUnit height = first_guess;
  while (true) {
    // Its margins may lie under the floats, or past an edge where there are none.
    const Band outer = {left_ + std::min<LayoutUnit>(margin.left, 0), right_ - std::min<LayoutUnit>(margin.right, 0)};
    const Band room = floats_.BandAt(top, height, outer.left, outer.right);
    const Band band{std::max(left_, room.left - margin.left), std::min(right_, room.right + margin.right)};
    space.available_inline_size = band.Width().NonNegative();
    const bool needs_layout = child.Kind() == BoxKind::kReplaced || child.IsOrthogonalTo(space.writing_mode);
    const auto overlaps_floats = [&] {
      const LayoutUnit width =
          needs_layout ? LayoutBox(child, space)->width : BoxSizer(child, space, edges).UsedWidth();
      const LayoutUnit x = AlignedLeft(child, width, margin, band);
      return width > room.Width() || (room.left > outer.left && x < room.left) ||
             (room.right < outer.right && x + width > room.right);
    };
    if (room.widens_at && overlaps_floats()) {
      top = *room.widens_at;
      height = first_guess;
      continue;
    }
    FragmentPtr fragment = LayoutBox(child, space);
    if (floats_.BandAt(top, fragment->height, room.left, room.right).widens_at) {
      height = fragment->height;
    } else {
      const LayoutUnit x = AlignedLeft(child, fragment->width, margin, band);
      return {std::move(fragment), {x, top}, top > natural_top};
    }
  }
}

LayoutUnit BlockFlow::Finish() {
  if (drops_quirky_margins_) pending_ = pending_.WithoutQuirky();
  end_collapses_ = !is_root_ && !follows_clearance_ && builder_->border.bottom + builder_->padding.bottom == 0 &&
                   !builder_.KnownHeight();
  if (!start_is_settled_) builder_->margin_before = builder_->margin_before.With(std::exchange(pending_, {}));
  if (!end_collapses_) cursor_ += pending_.Sum();
  // https://drafts.csswg.org/css2/#root-height
  return is_root_ ? std::max(cursor_, floats_.ClearanceEdge(css::Clear::kBoth)) : cursor_;
}

void BlockFlow::ExportFloatsAndMargins() {
  if (is_root_) return;
  builder_->collapses_through = !start_is_settled_ && builder_->height == 0;
  if (end_collapses_ && builder_->height == builder_->content_height) {
    builder_->margin_after = builder_->margin_after.With(pending_);
  }
  if (!floats_.IsEmpty()) builder_->overhanging_floats = floats_.Overhanging(builder_->height);
}

}  // namespace bulkhead::layout
