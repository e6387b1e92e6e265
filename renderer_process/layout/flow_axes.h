// Layout works in the axes of a writing mode. It sees the page turned so that lines run from left to right and stack
// downwards: there `width` and `x` are along the inline axis, and `top` is the side where blocks start.
// https://drafts.csswg.org/css-writing-modes-4/#vertical-layout
#pragma once

#include <cstdint>

#include "renderer_process/css/computed_style.h"
#include "renderer_process/layout/layout_unit.h"

namespace bulkhead::layout {

enum Axis : uint8_t { kInlineAxis, kBlockAxis };

constexpr Axis OtherAxis(Axis axis) { return axis == kInlineAxis ? kBlockAxis : kInlineAxis; }
// The two ends of an axis, in the order of its coordinates.
constexpr css::Side LowSide(Axis axis) { return axis == kInlineAxis ? css::Side::kLeft : css::Side::kTop; }
constexpr css::Side HighSide(Axis axis) { return css::Opposite(LowSide(axis)); }
constexpr css::Side SideOf(Axis axis, bool is_high) { return is_high ? HighSide(axis) : LowSide(axis); }

inline LayoutUnit SumAlong(const Edges& edges, Axis axis) {
  return axis == kInlineAxis ? edges.Horizontal() : edges.Vertical();
}
// From a distance along `axis` and one across it.
inline Offset OffsetAlong(Axis axis, LayoutUnit along, LayoutUnit across) {
  return axis == kInlineAxis ? Offset{along, across} : Offset{across, along};
}

// The lengths of a style that apply along one axis of a writing mode.
class AxisStyle {
 public:
  AxisStyle(const css::ComputedStyle& style, css::WritingMode mode, Axis axis)
      : style_(style),
        low_(css::PhysicalSide(mode, LowSide(axis))),
        is_horizontal_((axis == kInlineAxis) != css::IsVertical(mode)) {}

  const css::Length& Size() const { return is_horizontal_ ? style_.width : style_.height; }
  const css::Length& Min() const { return is_horizontal_ ? style_.min_width : style_.min_height; }
  const css::Length& Max() const { return is_horizontal_ ? style_.max_width : style_.max_height; }
  const css::Length& Margin(bool is_high) const { return css::OnSide(style_.margin, Side(is_high)); }
  const css::Length& Inset(bool is_high) const { return css::OnSide(style_.inset, Side(is_high)); }
  int AutoMargins() const { return Margin(false).IsAuto() + Margin(true).IsAuto(); }
  // The size of its content, where containment hides the real one.
  LayoutUnit ContainedSize() const {
    return LayoutUnit::From(
        (is_horizontal_ ? style_.contain_intrinsic_width : style_.contain_intrinsic_height).value_or(0));
  }

 private:
  css::Side Side(bool is_high) const { return is_high ? css::Opposite(low_) : low_; }

  const css::ComputedStyle& style_;
  css::Side low_;
  bool is_horizontal_;
};

// Takes geometry from the axes of one writing mode to those of another. The screen's are those of `horizontal-tb`.
class Turn {
 public:
  // Positions are inside a box of this size, which is measured before the turn. Without one, they are vectors.
  Turn(css::WritingMode from, css::WritingMode to, LayoutUnit width = 0, LayoutUnit height = 0)
      : from_(from), to_(to), width_(width), height_(height) {}

  css::Side operator()(css::Side side) const { return css::FlowSide(to_, css::PhysicalSide(from_, side)); }
  Axis operator()(Axis axis) const { return css::AreOrthogonal(from_, to_) ? OtherAxis(axis) : axis; }
  Edges operator()(const Edges& edges) const {
    if (from_ == to_) return edges;
    Edges turned;
    for (const css::Side side : {css::Side::kTop, css::Side::kRight, css::Side::kBottom, css::Side::kLeft})
      css::OnSide(turned, (*this)(side)) = css::OnSide(edges, side);
    return turned;
  }
  LayoutRect operator()(const LayoutRect& rect) const {
    if (from_ == to_) return rect;
    const Edges gaps = (*this)(Edges{rect.y, width_ - rect.Right(), height_ - rect.Bottom(), rect.x});
    if (css::AreOrthogonal(from_, to_)) return {gaps.left, gaps.top, rect.height, rect.width};
    return {gaps.left, gaps.top, rect.width, rect.height};
  }
  Offset operator()(Offset point) const { return (*this)(LayoutRect{point.x, point.y, 0, 0}).Origin(); }

 private:
  css::WritingMode from_;
  css::WritingMode to_;
  LayoutUnit width_;
  LayoutUnit height_;
};

inline constexpr css::WritingMode kScreenAxes = css::WritingMode::kHorizontalTb;

}  // namespace bulkhead::layout
