#include "renderer_process/paint/svg/svg_painter.h"

#include <cmath>
#include <numbers>

#include "base/url/data_url.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/images/image_cache.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/paint/glyph_painter.h"
#include "renderer_process/paint/image_painter.h"
#include "renderer_process/platform/path_geometry.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::paint {
namespace {

using layout::SvgAttributes;
using layout::SvgNode;

// A document that is itself an image may embed only bitmaps, and only as data.
std::shared_ptr<const image::Image> ImageOfSvgElement(dom::Element& element) {
  html::HtmlDocument& document = html::HtmlDocument::Of(element);
  const std::optional<Url> url = document.ParseUrl(DomString::FromUtf8(layout::HrefOf(element)));
  if (!url) return nullptr;
  html::ImageCache& cache = document.GetImageCache();
  if (!cache.Find(*url) && url->Scheme() == "data") {
    if (std::optional<DataUrl> data = DataUrl::Process(*url)) cache.Add(*url, std::move(data->body));
  } else if (document.Host() && cache.IsFirstRequest(*url)) {
    cache.Load(*url, std::nullopt, [element = Persistent(&element)](const auto& image) {
      if (image) element->NodeDocument().NotifyStateChanged(*element);
    });
  }
  std::shared_ptr<const image::Image> image = cache.Find(*url);
  return image && image->IsVector() && !document.Host() ? nullptr : image;
}

// https://svgwg.org/svg2-draft/embedded.html#ImageElement
void PaintSvgImage(Recorder& recorder, const SvgNode& node) {
  const std::shared_ptr<const image::Image> image = ImageOfSvgElement(*node.element);
  if (!image) return;
  const RectF natural = ToRectF({0, 0, image->Width(), image->Height()});
  RectF rect = *node.image;
  if (rect.width < 0) rect.width = rect.height < 0 ? natural.width : rect.height * natural.width / natural.height;
  if (rect.height < 0) rect.height = rect.width * natural.height / natural.width;
  const std::string fit = node.element->AttributeValue("preserveAspectRatio"_name).ToUtf8();
  const RectF tile = FitViewBox(natural, fit, rect.GetSize()).Map(natural).Translated(rect.Origin());
  PaintAnyImage(recorder, tile.Intersection(rect), {.image = image, .tile = tile});
}

struct Vertex {
  float Angle() const {
    const float in = std::atan2(arriving.y, arriving.x);
    const float out = std::atan2(leaving.y, leaving.x);
    if (arriving == PointF() || leaving == PointF()) return in + out;
    return in + std::remainder(out - in, 2 * std::numbers::pi_v<float>) / 2;
  }

  PointF at;
  PointF arriving = {};
  PointF leaving = {};
};

// https://svgwg.org/svg2-draft/paths.html#PathDirectionality
std::vector<Vertex> VerticesOf(const Path& path) {
  std::vector<Vertex> vertices;
  const PointF* next = path.points.data();
  PointF start;
  bool has_closed = false;
  for (const Path::Verb verb : path.verbs) {
    const bool follows_close = std::exchange(has_closed, verb == Path::Verb::kClose);
    if (verb == Path::Verb::kMove) {
      start = *next++;
      if (!follows_close) vertices.push_back({start});
      continue;
    }
    const bool is_curve = verb == Path::Verb::kCubic;
    const PointF from = vertices.back().at;
    const PointF to = has_closed ? start : next[is_curve ? 2 : 0];
    vertices.back().leaving = (!is_curve ? to : next[0] != from ? next[0] : next[1]) - from;
    vertices.push_back({to, to - (!is_curve ? from : next[1] != to ? next[1] : next[0])});
    next += is_curve ? 3 : has_closed ? 0 : 1;
  }
  return vertices;
}

}  // namespace

void PaintSvgRoot(Recorder& recorder, dom::Element& svg, const RectF& content_box) {
  const css::ComputedStyle& style = *css::StyleOf(svg);
  const bool clips = style.overflow_x != css::Overflow::kVisible;
  if (content_box.IsEmpty() || (clips && !recorder.Touches(content_box))) return;
  const SvgAttributes attributes(svg, style.font_size, content_box.GetSize());
  const AffineTransform transform =
      AffineTransform::Translation(content_box.x, content_box.y) * attributes.ViewBoxTransform(content_box.GetSize());
  const ScopedGroup group(recorder,
                          {.transform = transform, .clip = clips ? std::optional(content_box) : std::nullopt});
  SvgPainter painter(transform);
  painter.Paint(recorder, painter.Scene().BuildContent(svg, attributes.ViewBox().value_or(content_box).GetSize()));
}

void SvgPainter::Paint(Recorder& recorder, std::span<const SvgNode> nodes) {
  for (const SvgNode& node : nodes) PaintNode(recorder, node);
}

void SvgPainter::PaintNode(Recorder& recorder, const SvgNode& node) {
  const layout::SvgSceneBuilder::Visit visit(scene_, *node.element);
  if (!visit) return;
  const AffineTransform outer = std::exchange(to_screen_, to_screen_ * node.transform * node.content);
  const ScopedGroup placed(recorder, {.transform = node.transform});
  const ScopedGroup clipped(recorder, ClipOf(node, recorder.Region()));
  const ScopedGroup effects(recorder, EffectsOf(node, recorder.Region()));
  const ScopedGroup content(recorder, {.transform = node.content, .clip = node.clip});
  const bool is_visible = node.style->visibility == css::Visibility::kVisible;
  if (node.shape && is_visible) {
    PaintShape(recorder, node, *node.style, *node.shape);
    PaintMarkers(recorder, node);
  }
  if (node.image && is_visible) PaintSvgImage(recorder, node);
  for (const layout::SvgTextRun& run : node.text) PaintText(recorder, node, run);
  Paint(recorder, node.children);
  to_screen_ = outer;
}

void SvgPainter::PaintShape(Recorder& recorder, const SvgNode& node, const css::ComputedStyle& style,
                            const Path& path) {
  if (style.paint_order == css::PaintOrder::kStroke) PaintStroke(recorder, node, style, path);
  if (const Ink ink = InkOf(node, style, style.fill, style.fill_opacity); !ink.color.IsTransparent()) {
    const bool is_even_odd = node.shape && style.fill_rule == css::WindingRule::kEvenodd;
    recorder.Fill(FillPath{path, ink.color, is_even_odd ? FillRule::kEvenOdd : FillRule::kNonZero, ink.shader});
  }
  if (style.paint_order == css::PaintOrder::kNormal) PaintStroke(recorder, node, style, path);
}

// https://svgwg.org/svg2-draft/painting.html#StrokeProperties
void SvgPainter::PaintStroke(Recorder& recorder, const SvgNode& node, const css::ComputedStyle& style,
                             const Path& path) {
  const float whole = layout::DiagonalOf(node.viewport);
  const float width = style.stroke_width.Resolve(whole);
  const Ink ink = InkOf(node, style, style.stroke, style.stroke_opacity);
  if (ink.color.IsTransparent() || width <= 0) return;
  StrokePath stroke = {.path = path,
                       .color = ink.color,
                       .width = width,
                       .cap = static_cast<LineCap>(style.stroke_linecap),
                       .join = static_cast<LineJoin>(style.stroke_linejoin),
                       .miter_limit = style.stroke_miterlimit,
                       .shader = ink.shader};
  if (!style.stroke_dasharray.empty()) {
    const std::vector<float> claimed = ParseSvgNumbers(node.element->AttributeValue("pathLength"_name).ToUtf8());
    const float scale = !claimed.empty() && claimed[0] > 0 ? WalkAlong(path, INFINITY).distance / claimed[0] : 1;
    for (const css::Length& dash : style.stroke_dasharray) stroke.dashes.push_back(dash.Resolve(whole) * scale);
    stroke.dash_offset = style.stroke_dashoffset.Resolve(whole) * scale;
  }
  // A stroke that does not scale is drawn in the screen's coordinates.
  const std::optional<AffineTransform> back =
      style.vector_effect == css::VectorEffect::kNonScalingStroke ? to_screen_.Inverse() : std::nullopt;
  const ScopedGroup unscaled(recorder, {.transform = back.value_or(AffineTransform())});
  if (back) stroke.path = Transformed(path, to_screen_);
  if (back && ink.shader) stroke.shader = Shared(Shader{ink.shader->source, to_screen_ * ink.shader->transform});
  recorder.Stroke(std::move(stroke));
}

void SvgPainter::PaintText(Recorder& recorder, const SvgNode& node, const layout::SvgTextRun& run) {
  const css::ComputedStyle& style = *run.style;
  if (style.visibility != css::Visibility::kVisible) return;
  const std::vector<text::ShapedGlyph> glyphs = text::TextRun(layout::FontOf(style), run.text).Glyphs();
  if (style.stroke != css::SvgPaint() || !style.fill.server.empty())
    return PaintShape(recorder, node, style, OutlineOfGlyphs(glyphs, run.origin));
  PaintGlyphs(recorder, glyphs, run.text, run.origin, InkOf(node, style, style.fill, style.fill_opacity).color);
}

// https://svgwg.org/svg2-draft/painting.html#Markers
void SvgPainter::PaintMarkers(Recorder& recorder, const SvgNode& node) {
  const css::ComputedStyle& style = *node.style;
  if (style.marker_start.empty() && style.marker_mid.empty() && style.marker_end.empty()) return;
  const std::vector<Vertex> vertices = VerticesOf(*node.shape);
  for (size_t index = 0; index < vertices.size(); ++index) {
    const Atom& address = index == 0                     ? style.marker_start
                          : index + 1 == vertices.size() ? style.marker_end
                                                         : style.marker_mid;
    if (!address.empty()) PaintMarker(recorder, node, address, vertices[index].at, vertices[index].Angle(), index == 0);
  }
}

void SvgPainter::PaintMarker(Recorder& recorder, const SvgNode& node, const Atom& address, PointF at, float angle,
                             bool is_start) {
  dom::Element* marker = layout::FindSvgReference(*node.element, address.ToUtf8());
  if (!marker || marker->LocalName() != "marker"_name) return;
  const css::StylePtr style = layout::SvgSceneBuilder::StyleOf(*marker);
  const SvgAttributes attributes(*marker, style->font_size, node.viewport);
  const std::string orient = attributes.Text("orient"_name);
  if (!orient.starts_with("auto"))
    angle = attributes.Other("orient"_name).value_or(0) * std::numbers::pi_v<float> / 180;
  if (orient == "auto-start-reverse" && is_start) angle += std::numbers::pi_v<float>;
  const float scale = attributes.Text("markerUnits"_name) == "userSpaceOnUse"
                          ? 1
                          : node.style->stroke_width.Resolve(layout::DiagonalOf(node.viewport));
  const RectF rect = {0, 0, attributes.Horizontal("markerWidth"_name).value_or(3),
                      attributes.Vertical("markerHeight"_name).value_or(3)};
  const AffineTransform view = attributes.ViewBoxTransform(rect.GetSize());
  const PointF reference = view.Map(attributes.Point("refX"_name, "refY"_name));
  const float cosine = std::cos(angle) * scale;
  const float sine = std::sin(angle) * scale;
  const ScopedGroup placed(recorder, {.transform = AffineTransform{cosine, sine, -sine, cosine, at.x, at.y} *
                                                   AffineTransform::Translation(-reference.x, -reference.y)});
  const ScopedGroup content(
      recorder,
      {.transform = view, .clip = style->overflow_x == css::Overflow::kVisible ? std::nullopt : std::optional(rect)});
  Paint(recorder, scene_.BuildResource(*marker, attributes.ViewBox().value_or(rect).GetSize()));
}

}  // namespace bulkhead::paint
