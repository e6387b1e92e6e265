#include "renderer_process/layout/svg/svg_text.h"

#include <ranges>

#include "base/ascii.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::layout {
namespace {

float BaselineShiftOf(const css::ComputedStyle& style) {
  const text::FontMetrics& metrics = FontOf(style).Metrics();
  const auto ascent = static_cast<float>(metrics.ascent);
  switch (style.dominant_baseline) {
    case css::DominantBaseline::kMiddle: return metrics.x_height / 2;
    case css::DominantBaseline::kCentral: return (ascent - static_cast<float>(metrics.descent)) / 2;
    case css::DominantBaseline::kHanging: return ascent * 0.8f;
    case css::DominantBaseline::kMathematical: return ascent / 2;
    case css::DominantBaseline::kTop: return ascent;
    case css::DominantBaseline::kBottom: return static_cast<float>(-metrics.descent);
    default: return 0;
  }
}

class SvgTextSetter {
 public:
  SvgTextSetter(bool is_copy, SizeF viewport) : is_copy_(is_copy), viewport_(viewport) {}

  void AddSpan(dom::Element& element, const css::StylePtr& style) {
    if (!style || style->display == css::Display::kNone || spans_.size() == kMaxSvgDepth) return;
    const auto lengths = [&](const Atom& name) { return ParseSvgLengths(element.AttributeValue(name).ToUtf8()); };
    spans_.push_back(
        {{lengths("x"_name), lengths("y"_name), lengths("dx"_name), lengths("dy"_name)}, style->font_size, count_});
    for (dom::Node* child = element.FirstChild(); child; child = child->NextSibling()) {
      if (child->IsText()) AddText(element, style, static_cast<dom::Text*>(child)->Data().ToUtf16());
      auto* span = html::IsSvg(child) ? static_cast<dom::Element*>(child) : nullptr;
      if (!span || (span->LocalName() != "tspan"_name && span->LocalName() != "a"_name)) continue;
      AddSpan(*span, is_copy_ ? css::StyleEngine::From(span->NodeDocument()).StyleUnder(*span, style.Get())
                              : css::StyleOf(*span));
    }
    spans_.pop_back();
  }

  std::vector<SvgTextRun> Finish() {
    if (!runs_.empty() && runs_.back().text.ends_with(u' ')) runs_.back().text.pop_back();
    EndRun();
    EndChunk();
    return std::move(runs_);
  }

 private:
  enum List : uint8_t { kX, kY, kDx, kDy };

  // Each list has a value for each character from the span's first on.
  struct Span {
    std::array<std::vector<SvgLength>, 4> lists;
    float font_size;
    size_t first;
  };

  std::optional<float> NextValue(List list) const {
    for (const Span& span : std::views::reverse(spans_)) {
      if (count_ - span.first >= span.lists[list].size()) continue;
      return span.lists[list][count_ - span.first].Resolve(
          list == kX || list == kDx ? viewport_.width : viewport_.height, span.font_size);
    }
    return std::nullopt;
  }

  void AddText(const dom::Element& element, const css::StylePtr& style, const std::u16string& text) {
    bool starts_run = true;
    for (const char16_t unit : text) {
      const bool is_space = IsAsciiWhitespace(unit);
      if (std::exchange(follows_space_, is_space) && is_space && style->CollapsesSpaces()) continue;
      if ((unit & 0xFC00) == 0xDC00 && !starts_run) {
        runs_.back().text += unit;
        continue;
      }
      const auto [x, y, dx, dy] = std::array{NextValue(kX), NextValue(kY), NextValue(kDx), NextValue(kDy)};
      if (std::exchange(starts_run, false) || x || y || dx || dy) {
        EndRun();
        if (x || y) EndChunk();
        pen_ = {x.value_or(pen_.x) + dx.value_or(0), y.value_or(pen_.y) + dy.value_or(0)};
        runs_.push_back({&element, style, {}, {pen_.x, pen_.y + BaselineShiftOf(*style)}});
      }
      runs_.back().text += is_space ? u' ' : unit;
      ++count_;
    }
  }

  void EndRun() {
    if (runs_.empty()) return;
    runs_.back().width = text::TextRun(FontOf(*runs_.back().style), runs_.back().text).Width();
    pen_.x += runs_.back().width;
  }

  // Each absolute position starts a chunk, which is anchored as a whole.
  void EndChunk() {
    const std::span<SvgTextRun> chunk = std::span(runs_).subspan(std::exchange(chunk_start_, runs_.size()));
    if (chunk.empty()) return;
    const float shift =
        (pen_.x - chunk[0].origin.x) * static_cast<float>(std::to_underlying(chunk[0].style->text_anchor)) / 2;
    for (SvgTextRun& run : chunk) run.origin.x -= shift;
  }

  bool is_copy_;
  SizeF viewport_;
  std::vector<Span> spans_;
  std::vector<SvgTextRun> runs_;
  size_t chunk_start_ = 0;
  size_t count_ = 0;
  PointF pen_;
  bool follows_space_ = true;
};

}  // namespace

RectF SvgTextRun::Bounds() const {
  const text::FontMetrics& metrics = FontOf(*style).Metrics();
  return {origin.x, origin.y - static_cast<float>(metrics.ascent), width, static_cast<float>(metrics.Height())};
}

std::vector<SvgTextRun> LayOutSvgText(dom::Element& text, const css::StylePtr& style, bool is_copy, SizeF viewport) {
  SvgTextSetter setter(is_copy, viewport);
  setter.AddSpan(text, style);
  return setter.Finish();
}

}  // namespace bulkhead::layout
