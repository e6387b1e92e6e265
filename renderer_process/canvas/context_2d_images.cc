// https://html.spec.whatwg.org/multipage/canvas.html#drawing-images

#include <algorithm>

#include "renderer_process/canvas/context_2d.h"
#include "renderer_process/paint/image_painter.h"

namespace bulkhead::canvas {
namespace {

RectF Upright(float x, float y, float width, float height) {
  return {std::min(x, x + width), std::min(y, y + height), std::abs(width), std::abs(height)};
}

}  // namespace

DomResult<void> Context2d::DrawImage(const CanvasImageSource& source, const std::vector<float>& numbers) {
  const size_t count = numbers.size();
  if (count != 2 && count != 4 && count < 8) return Fail(DomError::kTypeError, "It takes 3, 5 or 9 arguments.");
  if (!std::ranges::all_of(numbers, [](float number) { return AreFinite(number); })) return {};
  return UsableImageOf(source).transform([&](const UsableImage& usable) {
    const RectF whole = RectF::At({}, usable.size);
    const auto rect_at = [&](size_t first) {
      return Upright(numbers[first], numbers[first + 1], numbers[first + 2], numbers[first + 3]);
    };
    const RectF from = count >= 8 ? rect_at(0) : whole;
    const RectF to = count == 2 ? whole.Translated({numbers[0], numbers[1]}) : rect_at(count == 4 ? 0 : 4);
    if (!usable.image || from.IsEmpty() || to.IsEmpty()) return;
    is_tainted_ |= usable.taints;
    const AffineTransform placed = AffineTransform{to.width / from.width, 0, 0, to.height / from.height, to.x, to.y} *
                                   AffineTransform::Translation(-from.x, -from.y);
    const RectF tile = placed.Map(whole);
    Draw([&](paint::Recorder& recorder) {
      const paint::ScopedGroup group(recorder,
                                     {.transform = State().transform, .opacity = static_cast<float>(State().alpha)});
      paint::PaintAnyImage(recorder, to.Intersection(tile),
                           {.image = usable.image, .tile = tile, .smooth = State().smooths});
    });
    // Each waiting operation would keep a copy of the other canvas.
    if (std::holds_alternative<html::HtmlCanvasElement*>(source)) bitmap_.Flush();
  });
}

DomResult<CanvasShader*> Context2d::CreatePattern(const CanvasImageSource& source, const std::string& repetition) {
  if (!std::ranges::contains(std::array{"", "repeat", "repeat-x", "repeat-y", "no-repeat"}, repetition)) {
    return Fail(DomError::kSyntax, "'" + repetition + "' is not a way to repeat.");
  }
  return UsableImageOf(source).transform([&](const UsableImage& usable) -> CanvasShader* {
    if (!usable.image) return nullptr;
    paint::Shader shader;
    auto& pattern = shader.source.emplace<paint::Pattern>(paint::PatternOfImage(usable.image, usable.size));
    pattern.repeats_x = repetition != "repeat-y" && repetition != "no-repeat";
    pattern.repeats_y = repetition != "repeat-x" && repetition != "no-repeat";
    return Make<CanvasShader>(std::move(shader), usable.taints);
  });
}

// https://html.spec.whatwg.org/multipage/canvas.html#security-with-canvas-elements
DomResult<CanvasBitmap*> Context2d::ReadableBitmap() {
  if (is_tainted_) return Fail(DomError::kSecurity, "The canvas has been tainted by cross-origin data.");
  return &bitmap_;
}

}  // namespace bulkhead::canvas
