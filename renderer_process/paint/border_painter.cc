#include "renderer_process/paint/border_painter.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::paint {
namespace {

using css::BorderStyle;

bool IsBroken(BorderStyle style) { return style == BorderStyle::kDotted || style == BorderStyle::kDashed; }

// The shaded or the lit side of a bevel. Black is lightened, so that both can be told apart.
Color BevelColor(Color color, bool shaded) {
  const float brightest = std::max({color.r, color.g, color.b}) / 255.0f;
  if (brightest == 0) return shaded ? Color{0x54, 0x54, 0x54, color.a} : Color{0xA8, 0xA8, 0xA8, color.a};
  const bool is_light = std::min({color.r, color.g, color.b}) >= 0xEB;
  const float target = shaded     ? std::max(0.0f, brightest - 0.33f)
                       : is_light ? brightest
                                  : std::min(1.0f, brightest + 0.33f);
  const auto scale = [&](uint8_t channel) { return static_cast<uint8_t>(std::lround(channel * target / brightest)); };
  return {scale(color.r), scale(color.g), scale(color.b), color.a};
}

StrokePath Dashes(Path path, float width, BorderSide line) {
  const bool is_dotted = line.style == BorderStyle::kDotted;
  const bool is_round = is_dotted && width > 3;
  const float dash = is_dotted ? (is_round ? 0 : width) : width * (width < 3 ? 3 : 2);
  const float gap = is_round || (!is_dotted && width < 3) ? width * 2 : width;
  return {.path = std::move(path),
          .color = line.color,
          .width = width,
          .cap = is_round ? LineCap::kRound : LineCap::kButt,
          .miter_limit = 2,
          .dashes = {dash, gap}};
}

std::array<PointF, 4> CornersOf(const RectF& rect) {
  return {{{rect.x, rect.y}, {rect.Right(), rect.y}, {rect.Right(), rect.Bottom()}, {rect.x, rect.Bottom()}}};
}

class BorderPainter {
 public:
  BorderPainter(Recorder& recorder, const RoundedRect& outer, const SideWidths& widths, const BorderSides& sides)
      : recorder_(recorder), outer_(outer), widths_(widths), sides_(sides) {}

  void Paint() {
    const auto first = static_cast<size_t>(std::ranges::max_element(widths_) - widths_.begin());
    bool is_uniform = sides_[first].style == BorderStyle::kSolid || sides_[first].style == BorderStyle::kAuto;
    for (size_t side = 0; side < 4; ++side)
      is_uniform = is_uniform && (widths_[side] == 0 || sides_[side] == sides_[first]);
    if (is_uniform) return FillRing(outer_, Depth(1), sides_[first].color);
    for (size_t side = 0; side < 4; ++side) {
      if (widths_[side] > 0 && !sides_[side].color.IsTransparent()) PaintSide(side);
    }
  }

 private:
  // The edge that lies this share of the way in.
  RoundedRect Depth(float share) const {
    SideWidths widths = widths_;
    for (float& width : widths) width = std::round(width * share);
    return outer_.Inset(widths);
  }

  // One side's strip between two rectangles. The top and the bottom take the corners.
  static RectF Strip(size_t side, const RectF& from, const RectF& to) {
    switch (side) {
      case 0: return RectF::FromEdges(from.x, from.y, from.Right(), to.y);
      case 1: return RectF::FromEdges(to.Right(), to.y, from.Right(), to.Bottom());
      case 2: return RectF::FromEdges(from.x, to.Bottom(), from.Right(), from.Bottom());
      default: return RectF::FromEdges(from.x, to.y, to.x, to.Bottom());
    }
  }

  void FillRing(const RoundedRect& from, const RoundedRect& to, Color color) {
    if (from.IsRounded()) return recorder_.Fill(from.RingAround(to), color);
    for (size_t side = 0; side < 4; ++side) recorder_.Fill(Strip(side, from.rect, to.rect), color);
  }

  static Path Trapezoid(size_t side, const RectF& from, const RectF& to) {
    const std::array outer = CornersOf(from);
    const std::array inner = CornersOf(to);
    return Polyline({outer[side], outer[(side + 1) % 4], inner[(side + 1) % 4], inner[side]});
  }

  // The part of a rounded box that belongs to one side: its mitres, carried on until they reach the middle.
  Path Wedge(size_t side) const {
    const RectF& rect = outer_.rect;
    const float reach = std::min(rect.width / std::max(widths_[1] + widths_[3], 0.01f),
                                 rect.height / std::max(widths_[0] + widths_[2], 0.01f));
    return Trapezoid(side, rect, Depth(reach).rect);
  }

  void FillBand(size_t side, float from_share, float to_share, Color color) {
    const RoundedRect from = Depth(from_share);
    const RoundedRect to = Depth(to_share);
    if (outer_.IsRounded()) return recorder_.Fill(from.RingAround(to), color);
    const bool has_mitres = widths_[side] > 1 && (widths_[(side + 1) % 4] > 1 || widths_[(side + 3) % 4] > 1);
    has_mitres ? recorder_.Fill(Trapezoid(side, from.rect, to.rect), color)
               : recorder_.Fill(Strip(side, from.rect, to.rect), color);
  }

  void PaintSide(size_t side) {
    const ScopedGroup wedge(recorder_, outer_.IsRounded() ? ClipTo(Wedge(side)) : Group());
    const auto [style, color] = sides_[side];
    const bool faces_light = side == 0 || side == 3;
    if (IsBroken(style) && outer_.IsRounded()) {
      const SideWidths halves{widths_[0] / 2, widths_[1] / 2, widths_[2] / 2, widths_[3] / 2};
      recorder_.Stroke(Dashes(outer_.Inset(halves).Outline(), widths_[side], sides_[side]));
    } else if (IsBroken(style)) {
      // Each side runs from corner to corner, so that every corner has a dash.
      const RectF strip = Strip(side, outer_.rect, Depth(1).rect);
      const RectF line = side % 2 == 0 ? strip : RectF{strip.x, outer_.rect.y, strip.width, outer_.rect.height};
      PaintLine(recorder_, line, side % 2 == 0, sides_[side]);
    } else if (style == BorderStyle::kDouble && widths_[side] >= 3) {
      FillBand(side, 0, 1.0f / 3, color);
      FillBand(side, 2.0f / 3, 1, color);
    } else if (style == BorderStyle::kGroove || style == BorderStyle::kRidge) {
      const bool outer_is_shaded = faces_light == (style == BorderStyle::kGroove);
      FillBand(side, 0, 0.5f, BevelColor(color, outer_is_shaded));
      FillBand(side, 0.5f, 1, BevelColor(color, !outer_is_shaded));
    } else if (style == BorderStyle::kInset || style == BorderStyle::kOutset) {
      FillBand(side, 0, 1, BevelColor(color, faces_light == (style == BorderStyle::kInset)));
    } else {
      FillBand(side, 0, 1, color);
    }
  }

  Recorder& recorder_;
  const RoundedRect& outer_;
  const SideWidths& widths_;
  const BorderSides& sides_;
};

}  // namespace

BorderSides BorderSidesOf(const css::ComputedStyle& style) {
  const auto side = [&](BorderStyle line, const css::StyleColor& color) {
    // A bevel that takes the text's colour is drawn in grey, as <hr> has always been, except in a table.
    const bool in_table = style.display >= css::Display::kTable && style.display <= css::Display::kTableCell;
    const bool is_bevel = line >= BorderStyle::kInset && line <= BorderStyle::kRidge;
    return BorderSide{line,
                      is_bevel && color.is_current && !in_table ? Color::FromRgb(0xEEEEEE) : style.Resolve(color)};
  };
  return {side(style.border_style.top, style.border_color.top),
          side(style.border_style.right, style.border_color.right),
          side(style.border_style.bottom, style.border_color.bottom),
          side(style.border_style.left, style.border_color.left)};
}

void PaintBorder(Recorder& recorder, const RoundedRect& outer, const SideWidths& widths, const BorderSides& sides) {
  if (widths != SideWidths{}) BorderPainter(recorder, outer, widths, sides).Paint();
}

// https://drafts.csswg.org/css-ui-4/#outline-props
void PaintOutline(Recorder& recorder, const RoundedRect& border_box, const css::ComputedStyle& style) {
  if (style.outline_style == BorderStyle::kNone) return;
  // A focus ring is at least two pixels wide, of which one lies inside.
  const bool is_ring = style.outline_style == BorderStyle::kAuto;
  const float width = is_ring ? std::max<float>(style.outline_width, 2) : style.outline_width;
  const BorderSide side{style.outline_style, style.Resolve(style.outline_color)};
  PaintBorder(recorder, border_box.Outset(std::round(style.outline_offset) + width - (is_ring ? 1 : 0)),
              {width, width, width, width}, {side, side, side, side});
}

void PaintCollapsedBorders(Recorder& recorder, const layout::Fragment& table, layout::Offset origin) {
  for (const layout::CollapsedBorder& border : table.collapsed_borders) {
    const RectF rect = Snap(border.rect.Moved(origin));
    if (!recorder.Touches(rect)) continue;
    const auto side = static_cast<size_t>(border.side);
    BorderSide line{border.style, {}};
    // Collapsed bevels are drawn flat.
    const css::Sides<css::StyleColor>& colors = border.source->Style().border_color;
    line.color = border.source->Style().Resolve(std::array{colors.top, colors.right, colors.bottom, colors.left}[side]);
    line.color = border.color.value_or(line.color);
    PaintLine(recorder, rect, side % 2 == 0, line);
  }
}

void PaintLine(Recorder& recorder, const RectF& rect, bool horizontal, BorderSide line) {
  const float width = horizontal ? rect.height : rect.width;
  const auto across = [&](float from, float size) {
    return horizontal ? RectF{rect.x, rect.y + from, rect.width, size}
                      : RectF{rect.x + from, rect.y, size, rect.height};
  };
  if (IsBroken(line.style)) {
    StrokePath stroke = Dashes({}, width, line);
    const RectF middle = across(width / 2, 0);
    const float cap = stroke.cap == LineCap::kRound ? width / 2 : 0;
    const PointF inwards = horizontal ? PointF{cap, 0} : PointF{0, cap};
    stroke.path = Polyline({middle.Origin() + inwards, PointF{middle.Right(), middle.Bottom()} - inwards});
    // The gaps give a little, so that the line ends as it starts. Small square dots stay on whole pixels instead.
    const float length = middle.width + middle.height - cap * 2 - stroke.dashes[0] - 0.01f;
    const float periods = std::round(length / (stroke.dashes[0] + stroke.dashes[1]));
    if (periods >= 1 && stroke.dashes[0] != width) stroke.dashes[1] = length / periods - stroke.dashes[0];
    recorder.Stroke(std::move(stroke));
  } else if (line.style == BorderStyle::kDouble && width >= 3) {
    const float third = std::round(width / 3);
    recorder.Fill(across(0, third), line.color);
    recorder.Fill(across(width - third, third), line.color);
  } else {
    recorder.Fill(rect, line.color);
  }
}

}  // namespace bulkhead::paint
