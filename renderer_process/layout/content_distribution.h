#pragma once

#include "renderer_process/css/style/keywords.h"
#include "renderer_process/layout/layout_unit.h"

namespace bulkhead::layout {

// Where things start, and what goes between them, when `free` space is shared out along an axis. `is_reversed` says
// that the axis runs against the writing direction. https://drafts.csswg.org/css-align-3/#content-distribution
struct Spacing {
  static Spacing Of(css::Alignment alignment, LayoutUnit free, size_t count, bool is_reversed) {
    const auto parts = static_cast<int64_t>(count);
    switch (alignment) {
      case css::Alignment::kFlexEnd: return {free};
      case css::Alignment::kCenter: return {free / 2};
      case css::Alignment::kStart:
      case css::Alignment::kSelfStart:
      case css::Alignment::kLeft: return {is_reversed ? free : 0};
      case css::Alignment::kEnd:
      case css::Alignment::kSelfEnd:
      case css::Alignment::kRight: return {is_reversed ? 0 : free};
      case css::Alignment::kSpaceBetween: return {0, parts > 1 ? free.NonNegative() / (parts - 1) : 0};
      case css::Alignment::kSpaceAround: return {free.NonNegative() / (parts * 2), free.NonNegative() / parts};
      case css::Alignment::kSpaceEvenly: return {free.NonNegative() / (parts + 1), free.NonNegative() / (parts + 1)};
      case css::Alignment::kSafeEnd:
        return Of(free < 0 ? css::Alignment::kStart : css::Alignment::kEnd, free, count, is_reversed);
      case css::Alignment::kSafeFlexEnd:
        return Of(free < 0 ? css::Alignment::kStart : css::Alignment::kFlexEnd, free, count, is_reversed);
      case css::Alignment::kSafeCenter:
        return Of(free < 0 ? css::Alignment::kStart : css::Alignment::kCenter, free, count, is_reversed);
      default: return {};
    }
  }

  LayoutUnit before = 0;
  LayoutUnit between = 0;
};

// Whether a box with this `justify-self` or `align-self` fits its content, in place of filling its room.
inline bool IsPositional(css::Alignment alignment) { return alignment > css::Alignment::kStretch; }

// How far from the left a box goes, with `free` room to spare.
// https://drafts.csswg.org/css-align-3/#justify-self-property
inline LayoutUnit OffsetFromLeft(css::Alignment alignment, LayoutUnit free, bool is_rtl) {
  const bool is_physical = alignment == css::Alignment::kLeft || alignment == css::Alignment::kRight;
  const LayoutUnit before = Spacing::Of(alignment, free, 1, /*is_reversed=*/false).before;
  return is_rtl && !is_physical ? free - before : before;
}

// `left` and `right` as `start` and `end`, along a horizontal axis.
inline css::Alignment InWritingDirection(css::Alignment alignment, bool is_rtl) {
  if (alignment != css::Alignment::kLeft && alignment != css::Alignment::kRight) return alignment;
  return (alignment == css::Alignment::kLeft) == is_rtl ? css::Alignment::kEnd : css::Alignment::kStart;
}

}  // namespace bulkhead::layout
