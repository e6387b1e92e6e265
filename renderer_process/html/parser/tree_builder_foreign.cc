// SVG and MathML inside HTML. https://html.spec.whatwg.org/#parsing-main-inforeign
#include <algorithm>
#include <array>
#include <span>

#include "renderer_process/html/parser/tree_builder.h"

namespace bulkhead::html {
namespace {

// The tokenizer has put these names in lower case.
constexpr auto kMixedCaseSvgTags = std::to_array<std::string_view>({"altGlyph",
                                                                    "altGlyphDef",
                                                                    "altGlyphItem",
                                                                    "animateColor",
                                                                    "animateMotion",
                                                                    "animateTransform",
                                                                    "clipPath",
                                                                    "feBlend",
                                                                    "feColorMatrix",
                                                                    "feComponentTransfer",
                                                                    "feComposite",
                                                                    "feConvolveMatrix",
                                                                    "feDiffuseLighting",
                                                                    "feDisplacementMap",
                                                                    "feDistantLight",
                                                                    "feDropShadow",
                                                                    "feFlood",
                                                                    "feFuncA",
                                                                    "feFuncB",
                                                                    "feFuncG",
                                                                    "feFuncR",
                                                                    "feGaussianBlur",
                                                                    "feImage",
                                                                    "feMerge",
                                                                    "feMergeNode",
                                                                    "feMorphology",
                                                                    "feOffset",
                                                                    "fePointLight",
                                                                    "feSpecularLighting",
                                                                    "feSpotLight",
                                                                    "feTile",
                                                                    "feTurbulence",
                                                                    "foreignObject",
                                                                    "glyphRef",
                                                                    "linearGradient",
                                                                    "radialGradient",
                                                                    "textPath"});
constexpr auto kMixedCaseSvgAttributes = std::to_array<std::string_view>({"attributeName",
                                                                          "attributeType",
                                                                          "baseFrequency",
                                                                          "baseProfile",
                                                                          "calcMode",
                                                                          "clipPathUnits",
                                                                          "diffuseConstant",
                                                                          "edgeMode",
                                                                          "filterUnits",
                                                                          "glyphRef",
                                                                          "gradientTransform",
                                                                          "gradientUnits",
                                                                          "kernelMatrix",
                                                                          "kernelUnitLength",
                                                                          "keyPoints",
                                                                          "keySplines",
                                                                          "keyTimes",
                                                                          "lengthAdjust",
                                                                          "limitingConeAngle",
                                                                          "markerHeight",
                                                                          "markerUnits",
                                                                          "markerWidth",
                                                                          "maskContentUnits",
                                                                          "maskUnits",
                                                                          "numOctaves",
                                                                          "pathLength",
                                                                          "patternContentUnits",
                                                                          "patternTransform",
                                                                          "patternUnits",
                                                                          "pointsAtX",
                                                                          "pointsAtY",
                                                                          "pointsAtZ",
                                                                          "preserveAlpha",
                                                                          "preserveAspectRatio",
                                                                          "primitiveUnits",
                                                                          "refX",
                                                                          "refY",
                                                                          "repeatCount",
                                                                          "repeatDur",
                                                                          "requiredExtensions",
                                                                          "requiredFeatures",
                                                                          "specularConstant",
                                                                          "specularExponent",
                                                                          "spreadMethod",
                                                                          "startOffset",
                                                                          "stdDeviation",
                                                                          "stitchTiles",
                                                                          "surfaceScale",
                                                                          "systemLanguage",
                                                                          "tableValues",
                                                                          "targetX",
                                                                          "targetY",
                                                                          "textLength",
                                                                          "viewBox",
                                                                          "viewTarget",
                                                                          "xChannelSelector",
                                                                          "yChannelSelector",
                                                                          "zoomAndPan"});
constexpr auto kMixedCaseMathMlAttributes = std::to_array<std::string_view>({"definitionURL"});

void RestoreCase(Atom& name, std::span<const std::string_view> mixed_case_names) {
  const DomStringView text = name.View();
  for (const std::string_view candidate : mixed_case_names) {
    if (candidate.size() == text.size() && EqualsIgnoringAsciiCase(text, DomStringView::Latin1(candidate))) {
      name = Atom::FromUtf8(candidate);
      return;
    }
  }
}

// https://html.spec.whatwg.org/#adjust-foreign-attributes
dom::Namespace NamespaceOfForeignAttribute(const Atom& name) {
  switch (name.Known()) {
    case "xlink:actuate"_name:
    case "xlink:arcrole"_name:
    case "xlink:href"_name:
    case "xlink:role"_name:
    case "xlink:show"_name:
    case "xlink:title"_name:
    case "xlink:type"_name: return dom::Namespace::kXLink;
    case "xml:lang"_name:
    case "xml:space"_name: return dom::Namespace::kXml;
    case "xmlns"_name:
    case "xmlns:xlink"_name: return dom::Namespace::kXmlns;
    default: return dom::Namespace::kNone;
  }
}

// Whether the tag is so plainly HTML that the foreign element must have been left open by mistake.

bool IsSvgScript(const dom::Element& element) {
  return element.LocalName() == "script"_name && element.GetNamespace() == dom::Namespace::kSvg;
}

}  // namespace

bool TreeBuilder::BreaksOutOfForeignContent(const Token& token) {
  if (token.type != TokenType::kStartTag) return token.IsEndTag("br"_name) || token.IsEndTag("p"_name);
  switch (token.name.Known()) {
    case "b"_name:
    case "big"_name:
    case "blockquote"_name:
    case "body"_name:
    case "br"_name:
    case "center"_name:
    case "code"_name:
    case "dd"_name:
    case "div"_name:
    case "dl"_name:
    case "dt"_name:
    case "em"_name:
    case "embed"_name:
    case "h1"_name:
    case "h2"_name:
    case "h3"_name:
    case "h4"_name:
    case "h5"_name:
    case "h6"_name:
    case "head"_name:
    case "hr"_name:
    case "i"_name:
    case "img"_name:
    case "li"_name:
    case "listing"_name:
    case "menu"_name:
    case "meta"_name:
    case "nobr"_name:
    case "ol"_name:
    case "p"_name:
    case "pre"_name:
    case "ruby"_name:
    case "s"_name:
    case "small"_name:
    case "span"_name:
    case "strong"_name:
    case "strike"_name:
    case "sub"_name:
    case "sup"_name:
    case "table"_name:
    case "tt"_name:
    case "u"_name:
    case "ul"_name:
    case "var"_name: return true;
    case "font"_name:
      return token.FindAttribute("color"_name) || token.FindAttribute("face"_name) || token.FindAttribute("size"_name);
    default: return false;
  }
}

// The adjusted current node is foreign, but some such elements hold HTML.
bool TreeBuilder::IsForeignContent(const Token& token) const {
  if (token.type != TokenType::kStartTag && token.type != TokenType::kCharacters) {
    return token.type != TokenType::kEndOfFile;
  }
  const OpenElement& node = AdjustedCurrentNode();
  if (node.Has(kMathMlTextIntegrationPoint)) {
    return token.IsStartTag("mglyph"_name) || token.IsStartTag("malignmark"_name);
  }
  const bool is_annotation = node.element->LocalName() == "annotation-xml"_name && node.Has(kSpecial);
  return !node.Has(kHtmlIntegrationPoint) && !(is_annotation && token.IsStartTag("svg"_name));
}

void TreeBuilder::InForeignContent(Token& token) {
  if (BreaksOutOfForeignContent(token)) {
    while (stack_.Current().Has(kForeign) &&
           !stack_.Current().Has(kMathMlTextIntegrationPoint | kHtmlIntegrationPoint)) {
      FlushText();
      stack_.Pop();
    }
    return (this->*mode_)(token);
  }
  switch (token.type) {
    case TokenType::kCharacters:
      frameset_ok_ = frameset_ok_ && (IsNull(token) || IsAllWhitespace(token.text));
      return InsertText(IsNull(token) ? u"\uFFFD" : token.text);
    case TokenType::kComment: return InsertComment(token);
    case TokenType::kStartTag: return InsertForeignElement(token, AdjustedCurrentNode().element->GetNamespace());
    case TokenType::kEndTag: break;
    default: return;
  }

  FlushText();
  if (token.IsEndTag("script"_name) && IsSvgScript(*stack_.Current().element)) script_ = stack_.Current().element;
  if (stack_.size() == 1) return;
  const size_t index = stack_.FindInnermost(Search::kForeignEndTag, token.name, [&](const OpenElement& open) {
    return !open.Has(kForeign) || EqualsIgnoringAsciiCase(open.element->LocalName().View(), token.name.View());
  });
  stack_[index].Has(kForeign) ? stack_.PopToSize(index) : (this->*mode_)(token);
}

void TreeBuilder::InsertForeignElement(Token& token, dom::Namespace name_space) {
  if (name_space == dom::Namespace::kSvg) RestoreCase(token.name, kMixedCaseSvgTags);
  for (dom::Attribute& attribute : token.attributes) {
    if (name_space == dom::Namespace::kSvg) RestoreCase(attribute.name, kMixedCaseSvgAttributes);
    if (name_space == dom::Namespace::kMathMl) RestoreCase(attribute.name, kMixedCaseMathMlAttributes);
    attribute.namespace_uri = dom::NamespaceUri(NamespaceOfForeignAttribute(attribute.name));
  }
  dom::Element& element = InsertElement(token, name_space);
  if (!token.self_closing) return;
  if (IsSvgScript(element)) script_ = &element;
  stack_.Pop();
}

}  // namespace bulkhead::html
