#include "renderer_process/paint/text_painter.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

#include "renderer_process/layout/flow_axes.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/layout/tree/box.h"
#include "renderer_process/paint/border_painter.h"
#include "renderer_process/paint/glyph_painter.h"
#include "renderer_process/paint/ink_skipping.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::paint {
namespace {

// A run that is ready to be drawn, perhaps several times.
struct SetText {
  const css::ComputedStyle& style;
  std::u16string_view characters;
  std::vector<text::ShapedGlyph> glyphs;
  float width;
  float ascent;
};

// https://compat.spec.whatwg.org/#the-webkit-text-stroke
void StrokeGlyphs(Recorder& recorder, const SetText& set, PointF start, Color color) {
  for (const text::ShapedGlyph& glyph : set.glyphs) {
    recorder.Stroke({.path = OutlineOfGlyphs({&glyph, 1}, start),
                     .color = color,
                     .width = set.style.text_stroke_width,
                     .miter_limit = 4});
  }
}

void PaintWave(Recorder& recorder, const RectF& line, Color color) {
  const float half_wave = 2 * line.height + 2;
  const RectF shown = line.Intersection(recorder.Region().Inflated(half_wave * 2));
  const float y = line.y + line.height * 1.5f;
  const auto count = static_cast<int>(shown.width / half_wave);
  Path path;
  path.MoveTo({shown.x, y});
  for (int half = 0; half < count; ++half) {
    const float x = shown.x + half * half_wave;
    const float peak = y + (half % 2 == 0 ? -1 : 1) * (line.height + 1);
    path.CubicTo({x + half_wave / 3, peak}, {x + half_wave * 2 / 3, peak}, {x + half_wave, y});
  }
  recorder.Stroke({.path = std::move(path), .color = color, .width = line.height});
}

void PaintDecorationLine(Recorder& recorder, RectF line, css::TextDecorationStyle style, Color color) {
  switch (style) {
    case css::TextDecorationStyle::kWavy: return PaintWave(recorder, line, color);
    case css::TextDecorationStyle::kDotted: return PaintLine(recorder, line, true, {css::BorderStyle::kDotted, color});
    case css::TextDecorationStyle::kDashed: return PaintLine(recorder, line, true, {css::BorderStyle::kDashed, color});
    case css::TextDecorationStyle::kDouble: recorder.Fill(line.Translated({0, line.height + 1}), color); break;
    case css::TextDecorationStyle::kSolid: break;
  }
  recorder.Fill(line, color);
}

// Nearly all of these reach below the baseline, so an underline runs through them.
bool IsCjk(char16_t unit) { return unit >= 0x2E80 && unit < 0xD800; }

// Underlines and overlines go under the glyphs, and a line-through over them. A shadow has one colour for all.
// https://drafts.csswg.org/css-text-decor-3/#painting-order
void PaintDecorated(Recorder& recorder, const SetText& set, PointF start, std::optional<Color> shadow) {
  const css::ComputedStyle& style = set.style;
  const auto decorate = [&](bool over_glyphs) {
    for (const css::AppliedTextDecoration& decoration : style.applied_text_decorations) {
      const float exact =
          decoration.thickness.IsAuto() ? style.font_size / 10 : decoration.thickness.Resolve(style.font_size);
      const float thickness = std::max(1.0f, std::floor(exact));
      const auto draw = [&](float top) {
        const float y = std::round(start.y + top);
        const RectF line = RectF::FromEdges(std::round(start.x), y, std::round(start.x + set.width), y + thickness);
        const bool skips_ink = top > 0 && style.text_decoration_skip_ink == css::SkipInk::kAuto &&
                               recorder.Touches(line) && std::ranges::none_of(set.characters, IsCjk);
        for (const RectF& part : skips_ink ? SkipInk(line, set.glyphs, start) : std::vector{line}) {
          PaintDecorationLine(recorder, part, decoration.style, shadow.value_or(decoration.color));
        }
      };
      if (over_glyphs && decoration.line.line_through) draw(-set.ascent / 3 - exact / 2);
      if (!over_glyphs && decoration.line.overline) draw(-set.ascent - thickness);
      if (!over_glyphs && decoration.line.underline) {
        const css::Length& offset = style.text_underline_offset;
        // Upright glyphs fill the line, so it goes beside them.
        const float under = style.IsSetVertically() ? layout::FontOf(style).Metrics().Height() - set.ascent : 0;
        draw(under + (offset.IsAuto() ? std::max(1.0f, std::ceil(exact / 2)) : offset.Resolve(style.font_size)));
      }
    }
  };
  decorate(false);
  PaintGlyphs(recorder, set.glyphs, set.characters, start, shadow.value_or(style.Resolve(style.text_fill_color)));
  if (style.text_stroke_width > 0)
    StrokeGlyphs(recorder, set, start, shadow.value_or(style.Resolve(style.text_stroke_color)));
  decorate(true);
}

void PaintTextItem(Recorder& recorder, const layout::Fragment& container, const layout::LineItem& item,
                   layout::Offset origin, bool as_shape) {
  const css::ComputedStyle& style = item.box->Style();
  text::Font& font = layout::FontOf(style);
  const bool is_own_text = item.type == layout::LineItem::Type::kText;
  const std::u16string_view added = item.type == layout::LineItem::Type::kHyphen ? u"-" : u"…";
  const text::TextRun run =
      is_own_text ? text::TextRun(font, *container.text, item.start, item.end, item.rtl) : text::TextRun(font, added);

  // A vertical line is drawn as a horizontal one, turned so that the tops of its letters face right, or else left.
  const css::WritingMode mode = container.space.writing_mode;
  const bool faces_left = mode == css::WritingMode::kSidewaysLr;
  const layout::Turn to_line(css::WritingMode::kHorizontalTb,
                             mode == css::WritingMode::kVerticalLr ? css::WritingMode::kVerticalRl : mode);
  const layout::LayoutRect rect = to_line(item.rect.Moved(origin));
  const float sine = faces_left ? -1 : 1;
  std::optional<ScopedGroup> turned;
  if (css::IsVertical(mode)) turned.emplace(recorder, Group{.transform = {0, sine, -sine, 0, 0, 0}});

  const SetText set{.style = style,
                    .characters = is_own_text
                                      ? std::u16string_view(*container.text).substr(item.start, item.end - item.start)
                                      : added,
                    .glyphs = run.Glyphs(item.expansion),
                    .width = item.is_truncated ? run.Width() : rect.width.ToFloat(),
                    .ascent = static_cast<float>(font.Metrics().ascent + font.Metrics().alphabetic_drop)};
  const PointF start{item.rtl ? rect.Right().ToFloat() - set.width : rect.x.ToFloat(), rect.y.Round() + set.ascent};
  if (as_shape) return PaintDecorated(recorder, set, start, Color::FromRgb(0));
  for (const css::Shadow& shadow : std::views::reverse(style.text_shadow.Items())) {
    const ScopedGroup blur(recorder, BlurBy(shadow.blur / 2));
    const PointF shift = turned ? PointF{shadow.y * sine, -shadow.x * sine} : PointF{shadow.x, shadow.y};
    PaintDecorated(recorder, set, start + shift, style.Resolve(shadow.color));
  }
  PaintDecorated(recorder, set, start, std::nullopt);
}

}  // namespace

void PaintText(Recorder& recorder, const layout::Fragment& container, const layout::LineItem& item,
               layout::Offset origin) {
  PaintTextItem(recorder, container, item, origin, false);
}

void PaintTextShape(Recorder& recorder, const layout::Fragment& container, const layout::LineItem& item,
                    layout::Offset origin) {
  PaintTextItem(recorder, container, item, origin, true);
}

}  // namespace bulkhead::paint
