#include "renderer_process/canvas/context_2d.h"

#include <algorithm>
#include <deque>

#include "renderer_process/css/properties/effect_grammar.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/css/syntax/token_list.h"
#include "renderer_process/css/values/color.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/paint/effects.h"

namespace bulkhead::canvas {
namespace {

using paint::FillRule;
using paint::Recorder;
using paint::ScopedGroup;

// Each clip that is not a rectangle on whole pixels costs a layer at every operation. Further ones only narrow the box.
constexpr int kMaxShapedClips = 64;
constexpr double kMaxShadowBlur = 1000;

// Absent unless the shape is one upright rectangle whose edges lie between pixels.
std::optional<RectF> AsPixelRect(const Path& shape) {
  const RectF bounds = paint::BoundsOfPath(shape);
  if (shape.points.size() < 4 || shape.points.size() > 6 || ToRectF(EnclosingRect(bounds)) != bounds)
    return std::nullopt;
  const std::vector<std::vector<PointF>> subpaths = Flatten(shape);
  if (subpaths.size() != 1 || subpaths[0].size() < 4 || subpaths[0].size() > 5) return std::nullopt;
  const std::vector<PointF>& at = subpaths[0];
  const auto runs_level_first = [&](size_t a, size_t b, size_t c, size_t d) {
    return at[a].y == at[b].y && at[b].x == at[c].x && at[c].y == at[d].y && at[d].x == at[a].x;
  };
  const bool is_rect =
      (runs_level_first(0, 1, 2, 3) || runs_level_first(1, 2, 3, 0)) && (at.size() == 4 || at[4] == at[0]);
  return is_rect ? std::optional(bounds) : std::nullopt;
}

}  // namespace

Context2d& Context2d::Of(html::HtmlCanvasElement& canvas, bool has_alpha) {
  if (!canvas.Context()) canvas.SetContext(*Make<Context2d>(canvas, has_alpha));
  return static_cast<Context2d&>(*canvas.Context());
}

Context2d::Context2d(html::HtmlCanvasElement& canvas, bool has_alpha)
    : canvas_(&canvas),
      font_document_(&canvas.NodeDocument()),
      has_alpha_(has_alpha),
      bitmap_(canvas.BitmapSize(), !has_alpha),
      states_(1) {}

void Context2d::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(canvas_);
  visitor->Trace(font_document_);
  for (const DrawingState& state : states_) {
    visitor->Trace(state.fill.shader);
    visitor->Trace(state.stroke.shader);
  }
}

void Context2d::Reset() {
  WritableBitmap() = CanvasBitmap(canvas_->BitmapSize(), !has_alpha_);
  states_.assign(1, {});
  path_ = {};
}

std::shared_ptr<const image::Image> Context2d::Snapshot() {
  needs_paint_ = false;
  return bitmap_.Snapshot();
}

CanvasBitmap& Context2d::WritableBitmap() {
  if (!std::exchange(needs_paint_, true) && canvas_->IsConnected())
    canvas_->NodeDocument().NotifyStateChanged(*canvas_);
  return bitmap_;
}

void Context2d::Save() { states_.push_back(State()); }

void Context2d::Restore() {
  if (states_.size() > 1) states_.pop_back();
}

void Context2d::Transform(float a, float b, float c, float d, float e, float f) {
  const AffineTransform next = State().transform * AffineTransform{a, b, c, d, e, f};
  if (AreFinite(next.a, next.b, next.c, next.d, next.e, next.f)) State().transform = next;
}

void Context2d::Rotate(double angle) {
  const auto cosine = static_cast<float>(std::cos(angle));
  const auto sine = static_cast<float>(std::sin(angle));
  Transform(cosine, sine, -sine, cosine, 0, 0);
}

CanvasInk Context2d::GetInk(const DrawingState::Ink& ink) const {
  return ink.shader ? CanvasInk(ink.shader.Get()) : SerializeCanvasColor(ink.color);
}

void Context2d::SetInk(DrawingState::Ink& ink, CanvasInk value) {
  const css::ComputedStyle* style = css::StyleOf(*canvas_);
  if (CanvasShader* const* shader = std::get_if<CanvasShader*>(&value)) {
    ink = {.shader = *shader};
    is_tainted_ |= ink.shader->Taints();
  } else if (const auto color =
                 css::ParseColor(std::get<std::string>(std::move(value)), style ? style->color : Color::FromRgb(0))) {
    ink = {*color};
  }
}

void Context2d::SetFilter(const std::string& text) {
  const css::TokenList tokens(text);
  css::TokenStream stream = tokens.Stream();
  css::ValueContext context;
  const auto functions = css::grammar::kFilter.Consume(stream, context);
  if (!functions || !stream.AtEnd()) return;
  State().filter_text = text;
  State().filters = paint::FiltersOf(*functions, css::InitialStyle());
}

void Context2d::SetLineDash(std::vector<double> dashes) {
  if (!std::ranges::all_of(dashes, [](double dash) { return AreFinite(dash) && dash >= 0; })) return;
  State().dashes = dashes;
  if (dashes.size() % 2 == 1) std::ranges::move(dashes, std::back_inserter(State().dashes));
}

Path Context2d::ShapeOf(const RectF& rect) {
  Path shape;
  CanvasPath(shape, State().transform).Rect(rect.x, rect.y, rect.width, rect.height);
  return shape;
}

void Context2d::ClearRect(float x, float y, float width, float height) {
  const Path shape = ShapeOf({x, y, width, height});
  const DrawingState& state = State();
  const bool is_upright = state.transform.b == 0 && state.transform.c == 0;
  const RectF shown = paint::BoundsOfPath(shape).Intersection(state.clip_rect.value_or(ToRectF(bitmap_.Bounds())));
  if (shown.IsEmpty()) return;
  if (is_upright && !state.clip && ToRectF(EnclosingRect(shown)) == shown)
    return WritableBitmap().Clear(EnclosingRect(shown));
  Composite(BlendMode::kDestinationOut, [&](Recorder& recorder) { recorder.Fill(shape, Color::FromRgb(0)); });
}

void Context2d::FillRect(float x, float y, float width, float height) {
  FillShape(ShapeOf({x, y, width, height}), FillRule::kNonZero);
}

void Context2d::StrokeRect(float x, float y, float width, float height) {
  if (width != 0 || height != 0) StrokeShape(ShapeOf({x, y, width, height}));
}

Color Context2d::ColorOf(const DrawingState::Ink& ink) {
  Color color = ink.shader && ink.shader->IsBlank() ? Color() : ink.color;
  color.a = static_cast<uint8_t>(std::lround(color.a * State().alpha));
  return color;
}

paint::Shared<paint::Shader> Context2d::ShaderOf(const DrawingState::Ink& ink, const AffineTransform& transform) {
  if (!ink.shader) return {};
  paint::Shader shader = ink.shader->GetShader();
  shader.transform = transform * shader.transform;
  if (auto* pattern = std::get_if<paint::Pattern>(&shader.source)) pattern->smooth = State().smooths;
  return paint::Shared(std::move(shader));
}

void Context2d::FillShape(const Path& shape, FillRule rule) {
  const Color color = ColorOf(State().fill);
  const paint::Shared<paint::Shader> shader = ShaderOf(State().fill, State().transform);
  const std::optional<RectF> rect = shader ? std::nullopt : AsPixelRect(shape);
  Draw([&](Recorder& recorder) {
    rect ? recorder.Fill(*rect, color) : recorder.Fill(paint::FillPath{shape, color, rule, shader});
  });
}

// The pen has the shape that the transform gives it now, whatever that was when the path was built.
void Context2d::StrokeShape(const Path& shape) {
  const DrawingState& state = State();
  const paint::StrokePath stroke = {.path = Transformed(shape, state.transform.Inverse().value_or(AffineTransform())),
                                    .color = ColorOf(state.stroke),
                                    .width = static_cast<float>(state.line_width),
                                    .cap = state.line_cap,
                                    .join = state.line_join,
                                    .miter_limit = static_cast<float>(state.miter_limit),
                                    .dashes = {state.dashes.begin(), state.dashes.end()},
                                    .dash_offset = static_cast<float>(state.dash_offset),
                                    .shader = ShaderOf(state.stroke, {})};
  Draw([&](Recorder& recorder) {
    const ScopedGroup group(recorder, {.transform = state.transform});
    recorder.Stroke(stroke);
  });
}

void Context2d::Clip(const Path2d* path, FillRule rule) {
  Path shape = ShapeOf(path);
  DrawingState& state = State();
  state.clip_rect = ToRectF(EnclosingRect(paint::BoundsOfPath(shape)))
                        .Intersection(state.clip_rect.value_or(ToRectF(bitmap_.Bounds())));
  if (AsPixelRect(shape) || state.clip_count == kMaxShapedClips) return;
  state.clip = std::make_shared<DrawingState::Clip>(std::move(shape), rule, state.clip);
  ++state.clip_count;
}

bool Context2d::IsPointInPath(const Path2d* path, PointF point, FillRule rule) {
  const Path shape = ShapeOf(path);
  const int winding = WindingNumber(shape, point);
  return AreFinite(point.x, point.y) &&
         ((rule == FillRule::kEvenOdd ? winding % 2 : winding) != 0 || DistanceToOutline(shape, point) == 0);
}

// As if the caps and joins were round, and the line had no dashes.
bool Context2d::IsPointInStroke(const Path2d* path, PointF point) {
  const std::optional<AffineTransform> inverse = State().transform.Inverse();
  return inverse &&
         DistanceToOutline(Transformed(ShapeOf(path), *inverse), inverse->Map(point)) <= State().line_width / 2;
}

// https://html.spec.whatwg.org/multipage/canvas.html#drawing-model
void Context2d::Draw(const std::function<void(Recorder&)>& record) {
  const DrawingState& state = State();
  if (!state.transform.Inverse()) return;
  const auto record_filtered = [&](Recorder& recorder) {
    const ScopedGroup filter(recorder, {.filters = state.filters});
    record(recorder);
  };
  if (const Color color = state.shadow_color;
      !color.IsTransparent() && (state.shadow_blur > 0 || state.shadow_x != 0 || state.shadow_y != 0)) {
    Composite(state.blend, [&](Recorder& recorder) {
      const ColorMatrix tint = {{0,
                                 0,
                                 0,
                                 0,
                                 color.r / 255.0f,
                                 0,
                                 0,
                                 0,
                                 0,
                                 color.g / 255.0f,
                                 0,
                                 0,
                                 0,
                                 0,
                                 color.b / 255.0f,
                                 0,
                                 0,
                                 0,
                                 color.a / 255.0f,
                                 0}};
      const ScopedGroup shadow(
          recorder,
          {.transform = AffineTransform::Translation(state.shadow_x, state.shadow_y),
           .filters = {tint, BlurFilter{static_cast<float>(std::min(state.shadow_blur, kMaxShadowBlur) / 2)}}});
      record_filtered(recorder);
    });
  }
  Composite(state.blend, record_filtered);
}

// The operator goes on the outermost group, since a clip's group would keep the canvas out of its sight.
void Context2d::Composite(BlendMode blend, const std::function<void(Recorder&)>& record) {
  const DrawingState& state = State();
  Recorder& recorder = WritableBitmap().Record();
  const DrawingState::Clip* clip = state.clip.get();
  const ScopedGroup outermost(recorder, {.clip = state.clip_rect,
                                         .clip_path = clip ? clip->path : Path(),
                                         .clip_rule = clip ? clip->rule : FillRule::kNonZero,
                                         .blend = blend});
  if (!clip || !clip->outer) return record(recorder);
  std::deque<ScopedGroup> groups;
  while ((clip = clip->outer.get())) groups.emplace_back(recorder, paint::ClipTo(clip->path, clip->rule));
  record(recorder);
  while (!groups.empty()) groups.pop_back();
}

}  // namespace bulkhead::canvas
