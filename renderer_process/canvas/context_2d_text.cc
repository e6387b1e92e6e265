// https://html.spec.whatwg.org/multipage/canvas.html#drawing-text-to-the-bitmap

#include <algorithm>

#include "base/ascii.h"
#include "renderer_process/canvas/context_2d.h"
#include "renderer_process/css/fonts/font_descriptors.h"
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/paint/glyph_painter.h"
#include "renderer_process/text/bidi.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::canvas {
namespace {

constexpr size_t kMaxCachedCanvasFonts = 64;
constexpr std::string_view kDefaultCanvasFont = "10px sans-serif";

// How far below the given point the alphabetic baseline lies.
float BaselineOffset(CanvasTextBaseline baseline, const text::Font& font) {
  const auto ascent = static_cast<float>(font.Metrics().ascent);
  const auto descent = static_cast<float>(font.Metrics().descent);
  // The em square is shared out between the ascent and the descent.
  const float size = font.Description().size;
  const float em_ascent = size * ascent / std::max(ascent + descent, 1.0f);
  switch (baseline) {
    case CanvasTextBaseline::kTop: return em_ascent;
    case CanvasTextBaseline::kHanging: return ascent * 0.8f;
    case CanvasTextBaseline::kMiddle: return em_ascent - size / 2;
    case CanvasTextBaseline::kIdeographic: return -descent;
    case CanvasTextBaseline::kBottom: return em_ascent - size;
    case CanvasTextBaseline::kAlphabetic: break;
  }
  return 0;
}

}  // namespace

struct Context2d::TextLine {
  css::StylePtr style;  // Keeps the glyphs' faces alive.
  std::vector<text::ShapedGlyph> glyphs = {};
  float width = 0;
  PointF start = {};  // The left end of the baseline, from the given point.
};

std::string Context2d::Font() {
  if (!State().font) return std::string(kDefaultCanvasFont);
  const css::ComputedStyle& style = *State().font;
  std::string text = style.font_style == css::FontStyle::kNormal ? "" : "italic";
  if (style.font_weight != 400)
    css::AppendPart(text, style.font_weight == 700 ? "bold" : css::SerializeNumber(style.font_weight));
  if (style.font_variant_caps == css::FontVariantCaps::kSmallCaps) css::AppendPart(text, "small-caps");
  css::AppendPart(text, css::SerializePx(style.font_size));
  css::AppendPart(text, css::grammar::kFontFamily.serialize(style.font_family, style));
  return text;
}

void Context2d::SetFont(const std::string& text) {
  css::StyleEngine& engine = css::StyleEngine::From(*font_document_);
  // Only a relative size or weight needs the element's style, which may take the whole document's to be computed.
  const bool is_relative = std::ranges::any_of(std::array{"em", "%", "ex", "ch", "er "}, [&](const char* mark) {
    return std::string_view(text).substr(0, text.find("px")).contains(mark);
  });
  if (const auto known = fonts_.find(text); known != fonts_.end() && !is_relative) {
    State().font = known->second;
    return;
  }
  const css::StylePtr own =
      is_relative ? css::StyleEngine::From(canvas_->NodeDocument()).ComputedStyleOf(*canvas_, css::PseudoElement::kNone)
                  : nullptr;
  const RefPtr<css::ComputedStyle> parent = css::InheritingStyle(css::InitialStyle());
  parent->font_size = own ? own->font_size : 10;
  parent->font_size_in_mediums = 0;
  parent->font_size_keyword = 0;
  parent->web_fonts = &engine.GetWebFonts();
  const css::StylePtr style = css::ParseFontShorthand(text, *parent);
  if (!style) return;
  if (fonts_.size() == kMaxCachedCanvasFonts) fonts_.clear();
  State().font = fonts_[text] = style;
}

css::StylePtr Context2d::FontStyle() {
  css::StyleEngine::From(*font_document_).UpdateFontRules();
  if (!State().font) SetFont(std::string(kDefaultCanvasFont));
  DrawingState& state = State();
  if (state.font->letter_spacing != state.letter_spacing || state.font->word_spacing != state.word_spacing) {
    const RefPtr<css::ComputedStyle> spaced = css::InheritingStyle(*state.font);
    spaced->letter_spacing = state.letter_spacing;
    spaced->word_spacing = state.word_spacing;
    state.font = spaced;
  }
  return state.font;
}

// https://html.spec.whatwg.org/multipage/canvas.html#text-preparation-algorithm
Context2d::TextLine Context2d::SetText(const DomString& given) {
  TextLine line = {FontStyle()};
  text::Font& font = layout::FontOf(*line.style);
  std::u16string units = given.ToUtf16();
  std::ranges::replace_if(units, IsAsciiWhitespace, u' ');
  const DrawingState& state = State();
  const css::ComputedStyle* inherited = state.direction == CanvasDirection::kInherit ? css::StyleOf(*canvas_) : nullptr;
  const bool rtl = inherited ? inherited->direction == css::Direction::kRtl : state.direction == CanvasDirection::kRtl;

  std::vector<uint32_t> starts = {0};
  std::vector<uint8_t> run_levels = {0};
  if (!units.empty() && (rtl || text::MayHaveRightToLeft(units))) {
    const std::vector<uint8_t> levels = text::ResolveBidiLevels(units, rtl).levels;
    run_levels = {levels[0]};
    for (uint32_t at = 1; at < levels.size(); ++at) {
      if (levels[at] == run_levels.back()) continue;
      starts.push_back(at);
      run_levels.push_back(levels[at]);
    }
  }
  starts.push_back(units.size());
  for (const int32_t index : text::VisualOrder(run_levels)) {
    const text::TextRun run(font, units, starts[index], starts[index + 1], run_levels[index] % 2 == 1);
    for (const text::ShapedGlyph& glyph : run.Glyphs())
      line.glyphs.push_back({glyph.face, glyph.id, glyph.offset + PointF{line.width, 0}});
    line.width += run.Width();
  }

  using enum CanvasTextAlign;
  const bool ends_at_point = state.text_align == kRight || state.text_align == (rtl ? kStart : kEnd);
  line.start = {state.text_align == kCenter ? -line.width / 2
                : ends_at_point             ? -line.width
                                            : 0,
                BaselineOffset(state.text_baseline, font)};
  return line;
}

void Context2d::DrawText(const DomString& text, PointF at, std::optional<float> max_width, bool strokes) {
  if (!AreFinite(at.x, at.y) || !(max_width.value_or(1) > 0)) return;
  const TextLine line = SetText(text);
  const DrawingState& state = State();
  const AffineTransform transform =
      state.transform *
      AffineTransform{.a = max_width && *max_width < line.width ? *max_width / line.width : 1, .e = at.x, .f = at.y};
  if (strokes || state.fill.shader) {
    const Path outline = Transformed(paint::OutlineOfGlyphs(line.glyphs, line.start), transform);
    return strokes ? StrokeShape(outline) : FillShape(outline, paint::FillRule::kNonZero);
  }
  Draw([&](paint::Recorder& recorder) {
    const paint::ScopedGroup group(recorder, {.transform = transform});
    paint::PaintGlyphs(recorder, line.glyphs, {}, line.start, ColorOf(state.fill));
  });
}

TextMetrics& Context2d::MeasureText(const DomString& text) {
  const TextLine line = SetText(text);
  const text::FontMetrics& font = layout::FontOf(*line.style).Metrics();
  RectF ink;
  for (const auto& [face, id, offset, is_upright] : line.glyphs)
    ink = ink.Union(face->typeface->BoundsOf(id, face->size).Translated(offset));
  ink = ink.Translated(line.start);
  auto* metrics = Make<TextMetrics>();
  metrics->width = line.width;
  metrics->ink_left = -ink.x;
  metrics->ink_right = ink.Right();
  metrics->ink_ascent = -ink.y;
  metrics->ink_descent = ink.Bottom();
  metrics->font_ascent = static_cast<float>(font.ascent) - line.start.y;
  metrics->font_descent = static_cast<float>(font.descent) + line.start.y;
  metrics->alphabetic_baseline = -line.start.y;
  return *metrics;
}

}  // namespace bulkhead::canvas
