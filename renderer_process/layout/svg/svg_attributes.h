#pragma once

// Reading the geometry of SVG elements from their attributes.

#include <optional>
#include <string>
#include <string_view>

#include "renderer_process/css/computed_style.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/platform/svg_syntax.h"

namespace bulkhead::layout {

// What a percentage of neither width nor height refers to. https://svgwg.org/svg2-draft/coords.html#Units
float DiagonalOf(SizeF viewport);

class SvgAttributes {
 public:
  SvgAttributes(const dom::Element& element, float font_size, SizeF viewport)
      : element_(element), font_size_(font_size), viewport_(viewport) {}

  std::string Text(const Atom& name) const { return element_.AttributeValue(name).ToUtf8(); }
  std::optional<float> Horizontal(const Atom& name) const { return Length(name, viewport_.width); }
  std::optional<float> Vertical(const Atom& name) const { return Length(name, viewport_.height); }
  std::optional<float> Other(const Atom& name) const { return Length(name, DiagonalOf(viewport_)); }
  PointF Point(const Atom& x, const Atom& y) const { return {Horizontal(x).value_or(0), Vertical(y).value_or(0)}; }
  // From x, y, width and height.
  RectF Rect(const RectF& defaults) const;

  std::optional<RectF> ViewBox() const { return ParseViewBox(Text("viewBox"_name)); }
  // The identity without a view box.
  AffineTransform ViewBoxTransform(SizeF size) const;
  // Absent unless the element is a shape. https://svgwg.org/svg2-draft/shapes.html
  std::optional<Path> Shape() const;

 private:
  std::optional<float> Length(const Atom& name, float whole) const;

  const dom::Element& element_;
  float font_size_;
  SizeF viewport_;
};

// From `href` or `xlink:href`.
std::string HrefOf(const dom::Element& element);
// The SVG element that "#id" names in the tree of `from`. Null for any other address.
dom::Element* FindSvgReference(const dom::Element& from, std::string_view address);

}  // namespace bulkhead::layout
