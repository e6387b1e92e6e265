#include "renderer_process/layout/alignment.h"

#include <optional>

namespace bulkhead::layout {

Spacing Spacing::Of(css::BoxAlignment alignment, LayoutUnit free, size_t count, bool is_reversed) {
  using enum css::Alignment;
  const auto parts = static_cast<int64_t>(count);
  const bool is_safe = alignment.IsSafe() || alignment == kSpaceAround || alignment == kSpaceEvenly;
  switch (is_safe && free < 0 ? kStart : alignment.keyword) {
    case kFlexEnd: return {free};
    case kCenter: return {free / 2};
    case kStart:
    case kBaseline: return {is_reversed ? free : 0};
    case kEnd:
    case kLastBaseline: return {is_reversed ? 0 : free};
    case kSpaceBetween: return {0, parts > 1 ? free.NonNegative() / (parts - 1) : 0};
    case kSpaceAround: return {free / (parts * 2), free / parts};
    case kSpaceEvenly: return {free / (parts + 1), free / (parts + 1)};
    default: return {};
  }
}

css::BoxAlignment InWritingDirection(css::BoxAlignment alignment, const Box& subject, const Box& container, Axis axis) {
  using enum css::Alignment;
  if (alignment.keyword < kLeft || alignment.keyword > kSelfEnd) return alignment;
  const css::Side start = css::PhysicalSide(container.GetWritingMode(), SideOf(axis, RunsBackwards(container, axis)));
  bool is_start = true;
  if (alignment.keyword >= kSelfStart) {
    is_start = (alignment == kSelfStart) == subject.StartsAt(start);
  } else if (axis == kInlineAxis) {
    is_start = (alignment == kLeft) != container.IsRtl();
  } else if (start != css::Side::kTop) {
    is_start = (alignment == kLeft) == (start == css::Side::kLeft);
  }
  return {is_start ? kStart : kEnd, alignment.overflow};
}

css::BoxAlignment SelfAlignmentOf(const Box& item, const Box& container, Axis axis) {
  // Across a flex line it is always `align-self`.
  const bool justifies = axis == kInlineAxis && container.Kind() != BoxKind::kFlex;
  const css::BoxAlignment own = justifies ? item.Style().justify_self : item.Style().align_self;
  const css::BoxAlignment given = justifies ? container.Style().justify_items : container.Style().align_items;
  return InWritingDirection(own == css::Alignment::kAuto ? given : own, item, container, axis);
}

LayoutUnit OffsetFromStart(css::BoxAlignment alignment, LayoutUnit free, const AxisStyle& item, bool is_flipped,
                           bool is_reversed) {
  const int auto_margins = item.AutoMargins();
  if (auto_margins == 0) return Spacing::Of(alignment, free, 1, is_reversed).before;
  if (free < 0) return is_reversed ? free : 0;
  return item.Margin(is_flipped).IsAuto() ? free / auto_margins : 0;
}

LayoutUnit LineAlignmentOffset(css::TextAlign align, LayoutUnit free, bool is_rtl) {
  using enum css::TextAlign;
  switch (free > 0 ? align : kStart) {
    case kLeft:
    case kWebkitLeft: return 0;
    case kRight:
    case kWebkitRight: return free;
    case kCenter:
    case kWebkitCenter: return free / 2;
    case kEnd: return is_rtl ? 0 : free;
    default: return is_rtl ? free : 0;
  }
}

StaticAnchor AnchorOf(css::BoxAlignment alignment, bool is_flipped, bool is_reversed) {
  const int halves = Spacing::Of(alignment, 2, 1, is_reversed).before.Round();
  return {static_cast<uint8_t>(is_flipped ? 2 - halves : halves), alignment.IsSafe()};
}

ItemBaseline ItemBaseline::Of(const Fragment& item, const Box& container, Axis axis, bool is_last) {
  // The writing mode whose lines cross the axis: the item's if it can be, or else one that suits the container.
  const css::WritingMode outer = container.GetWritingMode();
  css::WritingMode mode = item.box->GetWritingMode();
  const bool has_own = css::AreOrthogonal(mode, outer) == (axis == kInlineAxis);
  if (!has_own && axis == kBlockAxis) {
    mode = outer;
  } else if (!has_own) {
    const css::WritingMode vertical = container.IsRtl() ? css::WritingMode::kVerticalRl : css::WritingMode::kVerticalLr;
    mode = css::IsVertical(outer) ? css::WritingMode::kHorizontalTb : vertical;
  }

  const LayoutUnit size = item.SizeAlong(axis);
  const Fragment& own = item.InOwnAxes();
  std::optional<LayoutUnit> from_top = is_last ? own.last_baseline : own.first_baseline;
  if (!has_own || !from_top) {
    // https://drafts.csswg.org/css-align-3/#synthesize-baseline
    const LayoutUnit under = mode == css::WritingMode::kVerticalLr ? 0 : size;
    from_top = container.Style().IsSetVertically() ? size / 2 : under;
  } else if (item.box->IsScrollContainer()) {
    from_top = MinMax{0, size}.Clamp(*from_top);
  }
  const bool top_is_high = Turn(mode, outer)(css::Side::kTop) == HighSide(axis);
  return {css::OnSide(item.margin, LowSide(axis)) + (top_is_high ? size - *from_top : *from_top),
          item.OuterSizeAlong(axis), top_is_high != is_last};
}

}  // namespace bulkhead::layout
