// Gradients and patterns. https://svgwg.org/svg2-draft/pservers.html

#include <algorithm>
#include <cmath>

#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/paint/svg/svg_painter.h"

namespace bulkhead::paint {
namespace {

constexpr size_t kMaxTemplateChain = 16;

Color WithOpacity(Color color, float opacity) {
  color.a = static_cast<uint8_t>(std::lround(color.a * opacity));
  return color;
}

// A paint server takes what it does not say itself from the one that its `href` names, and so on.
class PaintServer {
 public:
  PaintServer(dom::Element& element, const layout::SvgNode& user) : user_(user) {
    for (dom::Element* next = &element; next && chain_.size() < kMaxTemplateChain;
         next = layout::FindSvgReference(*next, layout::HrefOf(*next))) {
      chain_.push_back(next);
    }
  }

  // The first that has the attribute, for a viewport in which percentages come out right.
  layout::SvgAttributes With(const Atom& name, bool in_box_units = false) const {
    const auto found = std::ranges::find_if(chain_, [&](const dom::Element* element) { return element->Has(name); });
    return {found == chain_.end() ? *chain_[0] : **found, user_.style->font_size, Space(in_box_units)};
  }
  SizeF Space(bool in_box_units) const { return in_box_units ? SizeF{1, 1} : user_.viewport; }
  std::string Text(const Atom& name) const { return With(name).Text(name); }
  std::optional<float> X(const Atom& name, bool in_box_units) const {
    return With(name, in_box_units).Horizontal(name);
  }
  std::optional<float> Y(const Atom& name, bool in_box_units) const { return With(name, in_box_units).Vertical(name); }

  dom::Element& WithChildren() const {
    const auto found =
        std::ranges::find_if(chain_, [](const dom::Element* element) { return element->FirstElementChild(); });
    return found == chain_.end() ? *chain_[0] : **found;
  }

 private:
  const layout::SvgNode& user_;
  std::vector<dom::Element*> chain_;
};

std::vector<GradientStop> StopsOf(const dom::Element& gradient) {
  std::vector<GradientStop> stops;
  for (dom::Element* stop = gradient.FirstElementChild(); stop; stop = stop->NextElementSibling()) {
    if (!html::IsSvg(stop) || stop->LocalName() != "stop"_name) continue;
    const css::StylePtr style = layout::SvgSceneBuilder::StyleOf(*stop);
    const float offset = layout::SvgAttributes(*stop, 0, {1, 1}).Horizontal("offset"_name).value_or(0);
    stops.push_back({std::clamp(offset, stops.empty() ? 0 : stops.back().offset, 1.0f),
                     WithOpacity(style->Resolve(style->stop_color), style->stop_opacity)});
  }
  return stops;
}

std::optional<Shader> GradientOf(dom::Element& element, const layout::SvgNode& node) {
  const PaintServer server(element, node);
  const bool in_box = server.Text("gradientUnits"_name) != "userSpaceOnUse";
  const SizeF space = server.Space(in_box);
  const std::string spread = server.Text("spreadMethod"_name);
  Gradient gradient = {.spread = spread == "repeat"    ? Spread::kRepeat
                                 : spread == "reflect" ? Spread::kReflect
                                                       : Spread::kPad,
                       .premultiplies = false,
                       .stops = StopsOf(server.WithChildren())};
  const auto point = [&](const Atom& x, const Atom& y, PointF defaults) {
    return PointF{server.X(x, in_box).value_or(defaults.x), server.Y(y, in_box).value_or(defaults.y)};
  };
  if (element.LocalName() == "linearGradient"_name) {
    gradient.start = point("x1"_name, "y1"_name, {});
    gradient.end = point("x2"_name, "y2"_name, {space.width, 0});
  } else {
    gradient.type = Gradient::Type::kRadial;
    gradient.end = point("cx"_name, "cy"_name, {space.width / 2, space.height / 2});
    gradient.start = point("fx"_name, "fy"_name, gradient.end);
    gradient.start_radius = server.With("fr"_name, in_box).Other("fr"_name).value_or(0);
    gradient.end_radius = server.With("r"_name, in_box).Other("r"_name).value_or(layout::DiagonalOf(space) / 2);
  }
  const AffineTransform transform = (in_box ? FromUnitSquareTo(node.BoundingBox()) : AffineTransform()) *
                                    ParseTransformList(server.Text("gradientTransform"_name));
  if (gradient.stops.empty() || !transform.Inverse()) return std::nullopt;
  return Shader{std::move(gradient), transform};
}

}  // namespace

SvgPainter::Ink SvgPainter::InkOf(const layout::SvgNode& node, const css::ComputedStyle& style,
                                  const css::SvgPaint& paint, float opacity) {
  std::optional<Shader> shader;
  if (dom::Element* server =
          paint.server.empty() ? nullptr : layout::FindSvgReference(*node.element, paint.server.ToUtf8())) {
    const Atom& name = server->LocalName();
    if (name == "linearGradient"_name || name == "radialGradient"_name) shader = GradientOf(*server, node);
    if (name == "pattern"_name) shader = PatternOf(*server, node);
  }
  if (shader) return {WithOpacity(Color::FromRgb(0), opacity), Shared(*std::move(shader))};
  return {paint.has_color ? WithOpacity(style.Resolve(paint.color), opacity) : Color()};
}

std::optional<Shader> SvgPainter::PatternOf(dom::Element& pattern, const layout::SvgNode& node) {
  const PaintServer server(pattern, node);
  const bool in_box = server.Text("patternUnits"_name) != "userSpaceOnUse";
  const RectF box = node.BoundingBox();
  RectF tile = {server.X("x"_name, in_box).value_or(0), server.Y("y"_name, in_box).value_or(0),
                server.X("width"_name, in_box).value_or(0), server.Y("height"_name, in_box).value_or(0)};
  if (tile.IsEmpty()) return std::nullopt;
  if (in_box) tile = FromUnitSquareTo(box).Map(tile);
  const AffineTransform transform =
      ParseTransformList(server.Text("patternTransform"_name)) * AffineTransform::Translation(tile.x, tile.y);
  if (tile.IsEmpty() || !transform.Inverse()) return std::nullopt;

  const layout::SvgAttributes view = server.With("viewBox"_name);
  const bool scales_to_box = !view.ViewBox() && server.Text("patternContentUnits"_name) == "objectBoundingBox";
  Recorder picture(RectF::At({}, tile.GetSize()));
  {
    const ScopedGroup content(picture, {.transform = scales_to_box ? FromUnitSquareTo(RectF::At({}, box.GetSize()))
                                                                   : view.ViewBoxTransform(tile.GetSize())});
    Paint(picture, scene_.BuildResource(server.WithChildren(), node.viewport));
  }
  return Shader{Pattern{.picture = Shared(picture.Finish()), .size = tile.GetSize()}, transform};
}

}  // namespace bulkhead::paint
