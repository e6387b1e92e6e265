#include "renderer_process/layout/svg/svg_attributes.h"

#include <cmath>
#include <numbers>

#include "base/ascii.h"
#include "base/url/percent_encoding.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/platform/path_geometry.h"

namespace bulkhead::layout {

float DiagonalOf(SizeF viewport) { return std::hypot(viewport.width, viewport.height) / std::numbers::sqrt2_v<float>; }

std::optional<float> SvgAttributes::Length(const Atom& name, float whole) const {
  const std::vector<SvgLength> lengths = ParseSvgLengths(Text(name));
  return lengths.empty() ? std::nullopt : std::optional(lengths[0].Resolve(whole, font_size_));
}

RectF SvgAttributes::Rect(const RectF& defaults) const {
  return {Horizontal("x"_name).value_or(defaults.x), Vertical("y"_name).value_or(defaults.y),
          Horizontal("width"_name).value_or(defaults.width), Vertical("height"_name).value_or(defaults.height)};
}

AffineTransform SvgAttributes::ViewBoxTransform(SizeF size) const {
  const std::optional<RectF> box = ViewBox();
  return box ? FitViewBox(*box, Text("preserveAspectRatio"_name), size) : AffineTransform();
}

std::optional<Path> SvgAttributes::Shape() const {
  Path path;
  PathBuilder builder(path);
  // One radius stands in for the other.
  const auto radii = [this] {
    const std::optional<float> x = Horizontal("rx"_name);
    const std::optional<float> y = Vertical("ry"_name);
    return SizeF{x.value_or(y.value_or(0)), y.value_or(x.value_or(0))};
  };
  switch (const KnownName name = element_.LocalName().Known(); name) {
    case "path"_name: return ParsePathData(Text("d"_name));
    case "line"_name:
      builder.MoveTo(Point("x1"_name, "y1"_name));
      builder.LineTo(Point("x2"_name, "y2"_name));
      return path;
    case "rect"_name: {
      const RectF rect = Rect({});
      SizeF corner = {std::min(radii().width, rect.width / 2), std::min(radii().height, rect.height / 2)};
      if (corner.IsEmpty()) corner = {};
      if (!rect.IsEmpty()) builder.AddRect(rect, {corner, corner, corner, corner});
      return path;
    }
    case "circle"_name:
    case "ellipse"_name: {
      const float radius = Other("r"_name).value_or(0);
      const SizeF size = name == "circle"_name ? SizeF{radius, radius} : radii();
      if (!size.IsEmpty())
        builder.AddArc({.center = Point("cx"_name, "cy"_name), .radii = size, .sweep = 2 * std::numbers::pi});
      builder.Close();
      return path;
    }
    case "polygon"_name:
    case "polyline"_name: {
      const std::vector<float> numbers = ParseSvgNumbers(Text("points"_name));
      for (size_t index = 0; index + 1 < numbers.size(); index += 2)
        builder.LineTo({numbers[index], numbers[index + 1]});
      if (name == "polygon"_name) builder.Close();
      return path;
    }
    default: return std::nullopt;
  }
}

std::string HrefOf(const dom::Element& element) {
  return std::string(TrimAsciiWhitespace(html::HrefOfSvg(element).ToUtf8()));
}

dom::Element* FindSvgReference(const dom::Element& from, std::string_view address) {
  if (!address.starts_with('#')) return nullptr;
  const Atom id = Atom::FromUtf8(PercentDecode(address.substr(1)));
  dom::Node& root = const_cast<dom::Element&>(from).Root();
  dom::Element* found = root.IsDocument() ? root.NodeDocument().GetElementById(id) : nullptr;
  for (dom::Node* node = &root; node && !found && !root.IsDocument(); node = dom::NextInTree(*node, &root)) {
    if (auto* element = dom::As<dom::Element>(node); element && element->Id() == id) found = element;
  }
  return html::IsSvg(found) ? found : nullptr;
}

}  // namespace bulkhead::layout
