#include "renderer_process/html/elements/svg_element.h"

#include <algorithm>
#include <string>

#include "base/ascii.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/images/image_cache.h"

namespace bulkhead::html {
namespace {

// In order, for a binary search. https://svgwg.org/svg2-draft/styling.html#PresentationAttributes
constexpr std::string_view kPresentationAttributes[] = {"clip-rule",
                                                        "color",
                                                        "direction",
                                                        "display",
                                                        "dominant-baseline",
                                                        "fill",
                                                        "fill-opacity",
                                                        "fill-rule",
                                                        "flood-color",
                                                        "flood-opacity",
                                                        "font-family",
                                                        "font-size",
                                                        "font-stretch",
                                                        "font-style",
                                                        "font-variant",
                                                        "font-weight",
                                                        "height",
                                                        "image-rendering",
                                                        "letter-spacing",
                                                        "marker-end",
                                                        "marker-mid",
                                                        "marker-start",
                                                        "opacity",
                                                        "overflow",
                                                        "paint-order",
                                                        "pointer-events",
                                                        "stop-color",
                                                        "stop-opacity",
                                                        "stroke",
                                                        "stroke-dasharray",
                                                        "stroke-dashoffset",
                                                        "stroke-linecap",
                                                        "stroke-linejoin",
                                                        "stroke-miterlimit",
                                                        "stroke-opacity",
                                                        "stroke-width",
                                                        "text-anchor",
                                                        "transform-origin",
                                                        "vector-effect",
                                                        "visibility",
                                                        "width",
                                                        "word-spacing"};
static_assert(std::ranges::is_sorted(kPresentationAttributes));

std::string_view PropertyOfAttribute(const Atom& name) {
  const std::string text = name.ToUtf8();
  const auto* found = std::ranges::lower_bound(kPresentationAttributes, std::string_view(text));
  return found != std::end(kPresentationAttributes) && *found == text ? *found : std::string_view();
}

}  // namespace

std::string_view SvgElement::InterfaceName() const {
  switch (LocalName().Known()) {
    case "a"_name: return "SVGAElement";
    case "circle"_name: return "SVGCircleElement";
    case "defs"_name: return "SVGDefsElement";
    case "ellipse"_name: return "SVGEllipseElement";
    case "g"_name: return "SVGGElement";
    case "image"_name: return "SVGImageElement";
    case "line"_name: return "SVGLineElement";
    case "path"_name: return "SVGPathElement";
    case "polygon"_name: return "SVGPolygonElement";
    case "polyline"_name: return "SVGPolylineElement";
    case "rect"_name: return "SVGRectElement";
    case "svg"_name: return "SVGSVGElement";
    case "text"_name: return "SVGTextElement";
    case "tspan"_name: return "SVGTSpanElement";
    case "use"_name: return "SVGUseElement";
    default: return "SVGElement";
  }
}

void SvgElement::CollectPresentationalHints(std::vector<dom::PresentationalHint>& hints) const {
  // These two belong in the user agent's sheet, which could not tell SVG's elements from HTML's.
  const bool is_outermost = IsOutermostSvg(*this);
  if (!is_outermost) hints.push_back({"transform-origin", "0 0"});
  if (LocalName() == "svg"_name || LocalName() == "symbol"_name || LocalName() == "marker"_name)
    hints.push_back({"overflow", "hidden"});

  for (const dom::Attribute& attribute : Attributes()) {
    const std::string_view property = PropertyOfAttribute(attribute.name);
    const bool is_size = property == "width" || property == "height";
    if (property.empty() || (is_size && !is_outermost)) continue;
    std::string value(TrimAsciiWhitespace(attribute.value.ToUtf8()));
    // A length may leave out its unit.
    const bool is_length = is_size || property == "font-size" || property.ends_with("-spacing");
    if (is_length && !value.empty() && IsAsciiDigit(value.back())) value += "px";
    hints.push_back({property, std::move(value)});
  }
  // The root of a document fills the viewport, unless it has a size of its own.
  if (!is_outermost || !Parent() || !Parent()->IsDocument()) return;
  const bool must_fill = HtmlDocument::Of(*this).IsInPluginElement();
  if (must_fill || !Has("width"_name)) hints.push_back({"width", "100%"});
  if (must_fill || !Has("height"_name)) hints.push_back({"height", "100%"});
}

bool SvgElement::IsPresentationalAttribute(const Atom& name) const { return !PropertyOfAttribute(name).empty(); }

// An <image> loads before it is first painted, and the load event waits for it.
void SvgElement::InsertedIntoDocument() {
  HtmlDocument& document = HtmlDocument::Of(*this);
  const DomString href = HrefOfSvg(*this);
  const std::optional<Url> url = document.Host() && !href.empty() ? document.ParseUrl(href) : std::nullopt;
  if (!url || url->Scheme() == "data" || document.GetImageCache().Find(*url)) return;
  document.BeginLoadDelay();
  document.GetImageCache().Load(*url, std::nullopt,
                                [self = Persistent(this), document = Persistent(&document)](const auto& image) {
                                  if (image) document->NotifyStateChanged(*self);
                                  document->EndLoadDelay();
                                });
}

DomString HrefOfSvg(const dom::Element& element) {
  const DomString* plain = element.FindAttribute("href"_name);
  return plain ? *plain
               : element.GetAttributeNs(dom::NamespaceUri(dom::Namespace::kXLink), "href"_name).value_or(DomString());
}

}  // namespace bulkhead::html
