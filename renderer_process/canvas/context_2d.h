#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "renderer_process/canvas/canvas_bitmap.h"
#include "renderer_process/canvas/canvas_path.h"
#include "renderer_process/canvas/canvas_styles.h"
#include "renderer_process/canvas/image_source.h"
#include "renderer_process/css/computed_style.h"
#include "renderer_process/html/elements/html_canvas_element.h"
#include "renderer_process/html/elements/html_image_element.h"

namespace bulkhead::canvas {

enum class CanvasTextAlign : uint8_t { kStart, kEnd, kLeft, kRight, kCenter };
enum class CanvasTextBaseline : uint8_t { kAlphabetic, kTop, kHanging, kMiddle, kIdeographic, kBottom };
enum class CanvasDirection : uint8_t { kInherit, kLtr, kRtl };
enum class SmoothingQuality : uint8_t { kLow, kMedium, kHigh };

// What save() saves. https://html.spec.whatwg.org/multipage/canvas.html#drawing-state
struct DrawingState {
  struct Ink {
    Color color = Color::FromRgb(0);
    Member<CanvasShader> shader = nullptr;
  };
  // In the bitmap's coordinates.
  struct Clip {
    Path path;
    paint::FillRule rule;
    std::shared_ptr<const Clip> outer;
  };

  AffineTransform transform;
  std::optional<RectF> clip_rect;  // Around all clips, and alone enough for those on whole pixels.
  std::shared_ptr<const Clip> clip;
  int clip_count = 0;

  Ink fill;
  Ink stroke;
  double alpha = 1;
  BlendMode blend = BlendMode::kNormal;
  bool smooths = true;
  SmoothingQuality smoothing_quality = SmoothingQuality::kLow;
  std::string filter_text = "none";
  Filters filters;

  double line_width = 1;
  double miter_limit = 10;
  paint::LineCap line_cap = paint::LineCap::kButt;
  paint::LineJoin line_join = paint::LineJoin::kMiter;
  std::vector<double> dashes;
  double dash_offset = 0;

  Color shadow_color;
  double shadow_blur = 0;
  double shadow_x = 0;
  double shadow_y = 0;

  css::StylePtr font;  // Null for the default.
  float letter_spacing = 0;
  float word_spacing = 0;
  CanvasTextAlign text_align = CanvasTextAlign::kStart;
  CanvasTextBaseline text_baseline = CanvasTextBaseline::kAlphabetic;
  CanvasDirection direction = CanvasDirection::kInherit;
};

// https://html.spec.whatwg.org/multipage/canvas.html#textmetrics
struct TextMetrics final : ScriptObject {
  std::string_view InterfaceName() const override { return "TextMetrics"; }

  float width = 0;
  float ink_left = 0;
  float ink_right = 0;
  float ink_ascent = 0;
  float ink_descent = 0;
  float font_ascent = 0;
  float font_descent = 0;
  float alphabetic_baseline = 0;
};

using CanvasInk = std::variant<CanvasShader*, std::string>;

// https://html.spec.whatwg.org/multipage/canvas.html#2dcontext
class Context2d final : public html::CanvasContext {
 public:
  // The canvas's context, which is made if it has none.
  static Context2d& Of(html::HtmlCanvasElement& canvas, bool has_alpha = true);

  Context2d(html::HtmlCanvasElement& canvas, bool has_alpha);
  std::string_view InterfaceName() const override { return "CanvasRenderingContext2D"; }
  void Trace(Visitor* visitor) const override;
  void Reset() override;
  std::shared_ptr<const image::Image> Snapshot() override;

  // context_2d.cc: the state, and shapes.
  html::HtmlCanvasElement& Canvas() const { return *canvas_; }
  DrawingState& State() { return states_.back(); }
  void Save();
  void Restore();

  void Transform(float a, float b, float c, float d, float e, float f);
  void Scale(float x, float y) { Transform(x, 0, 0, y, 0, 0); }
  void Translate(float x, float y) { Transform(1, 0, 0, 1, x, y); }
  void Rotate(double angle);

  CanvasInk GetInk(const DrawingState::Ink& ink) const;
  void SetInk(DrawingState::Ink& ink, CanvasInk value);
  void SetFilter(const std::string& text);
  void SetLineDash(std::vector<double> dashes);

  void ClearRect(float x, float y, float width, float height);
  void FillRect(float x, float y, float width, float height);
  void StrokeRect(float x, float y, float width, float height);
  void BeginPath() { path_ = {}; }
  CanvasPath Builder() { return {path_, State().transform}; }
  // Without `path` these take the current one.
  void Fill(const Path2d* path, paint::FillRule rule) { FillShape(ShapeOf(path), rule); }
  void Stroke(std::optional<Path2d*> path) { StrokeShape(ShapeOf(path.value_or(nullptr))); }
  void Clip(const Path2d* path, paint::FillRule rule);
  bool IsPointInPath(const Path2d* path, PointF point, paint::FillRule rule);
  bool IsPointInStroke(const Path2d* path, PointF point);

  // context_2d_text.cc
  std::string Font();
  void SetFont(const std::string& text);
  void FillText(const DomString& text, float x, float y, std::optional<float> max_width) {
    DrawText(text, {x, y}, max_width, false);
  }
  void StrokeText(const DomString& text, float x, float y, std::optional<float> max_width) {
    DrawText(text, {x, y}, max_width, true);
  }
  TextMetrics& MeasureText(const DomString& text);

  // context_2d_images.cc
  // `numbers` are the 2, 4 or 8 of drawImage().
  DomResult<void> DrawImage(const CanvasImageSource& source, const std::vector<float>& numbers);
  DomResult<CanvasShader*> CreatePattern(const CanvasImageSource& source, const std::string& repetition);
  // For another canvas. Unlike Snapshot(), it does not count as showing it.
  std::shared_ptr<const image::Image> Picture() { return bitmap_.Snapshot(); }
  // The pixels, if script may read them.
  DomResult<CanvasBitmap*> ReadableBitmap();
  CanvasBitmap& WritableBitmap();

 private:
  struct TextLine;

  // In the bitmap's coordinates.
  Path ShapeOf(const Path2d* path) { return path ? Transformed(path->GetPath(), State().transform) : path_; }
  Path ShapeOf(const RectF& rect);
  void FillShape(const Path& shape, paint::FillRule rule);
  void StrokeShape(const Path& shape);
  Color ColorOf(const DrawingState::Ink& ink);
  paint::Shared<paint::Shader> ShaderOf(const DrawingState::Ink& ink, const AffineTransform& transform);
  // Has `record` draw in the bitmap's coordinates, with the shadow, the filter, the clip and the compositing operator.
  void Draw(const std::function<void(paint::Recorder&)>& record);
  void Composite(BlendMode blend, const std::function<void(paint::Recorder&)>& record);

  css::StylePtr FontStyle();
  TextLine SetText(const DomString& text);
  void DrawText(const DomString& text, PointF at, std::optional<float> max_width, bool strokes);

  Member<html::HtmlCanvasElement> canvas_;
  Member<dom::Document> font_document_;  // The fonts' styles point into it.
  bool has_alpha_;
  CanvasBitmap bitmap_;
  std::vector<DrawingState> states_;
  Path path_;
  std::map<std::string, css::StylePtr> fonts_;
  bool is_tainted_ = false;
  bool needs_paint_ = false;
};

}  // namespace bulkhead::canvas
