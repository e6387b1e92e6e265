// SVG's elements, and the points and matrices that they and canvases share. https://svgwg.org/svg2-draft/types.html

#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/html/elements/svg_element.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/svg/svg_geometry.h"
#include "renderer_process/platform/path_geometry.h"
#include "renderer_process/web/dom_matrix.h"

namespace bulkhead::bindings {
namespace {

constexpr const char* kMatrixNames[] = {"m11", "m12", "m13", "m14", "m21", "m22", "m23", "m24",
                                        "m31", "m32", "m33", "m34", "m41", "m42", "m43", "m44"};

}  // namespace

bool FromV8(CallSite& site, Value value, web::DomPointInit& out) {
  return Dictionary(site, value)
      .Read("w", out.values[3])
      .Read("x", out.values[0])
      .Read("y", out.values[1])
      .Read("z", out.values[2])
      .Ok();
}

bool FromV8(CallSite& site, Value value, web::DomMatrixInit& out) {
  std::array<double, 16>& values = out.matrix.values;
  Dictionary dictionary(site, value);
  dictionary.Read("a", values[0])
      .Read("b", values[1])
      .Read("c", values[4])
      .Read("d", values[5])
      .Read("e", values[12])
      .Read("f", values[13]);
  for (size_t index = 0; index < values.size(); ++index) dictionary.Read(kMatrixNames[index], values[index]);
  return dictionary.Ok();
}

namespace {

using web::DomMatrix;
using web::DomPoint;

DomResult<DomMatrix*> NewMatrix(std::optional<Value> init) {
  CallSite site(v8::Isolate::GetCurrent());
  if (std::vector<double> numbers; init && (*init)->IsObject())
    return FromV8(site, *init, numbers) ? DomMatrix::FromNumbers(numbers) : nullptr;
  std::string text;
  return !init || FromV8(site, *init, text) ? DomMatrix::FromText(text) : nullptr;
}

// The method that leaves the matrix alone, from the one that changes it.
template <auto kChange>
struct OnCopy;
template <typename... Parameters, DomMatrix& (DomMatrix::*kChange)(Parameters...)>
struct OnCopy<kChange> {
  static DomMatrix& Call(DomMatrix& matrix, Parameters... parameters) {
    return (matrix.Copy().*kChange)(parameters...);
  }
};

template <typename T, size_t kIndex>
constexpr MemberSpec Component(const char* name) {
  return Attribute<&T::template Get<kIndex>, &T::template Set<kIndex>>(name);
}

template <size_t... kIndex>
constexpr MemberSpec kMatrixComponents[] = {Component<DomMatrix, kIndex>(kMatrixNames[kIndex])...};

layout::DomRect& GetBBox(dom::Element& element) {
  const RectF box = layout::MeasureSvg(element)
                        .transform([](const auto& geometry) { return geometry.bounding_box; })
                        .value_or(RectF());
  return *Make<layout::DomRect>(box.x, box.y, box.width, box.height);
}

DomMatrix* GetCtm(dom::Element& element) {
  const std::optional<layout::SvgGeometry> geometry = layout::MeasureSvg(element);
  return geometry ? &DomMatrix::FromAffine(geometry->transform) : nullptr;
}

DomMatrix* GetScreenCtm(dom::Element& element) {
  const std::optional<layout::SvgGeometry> geometry = layout::MeasureSvg(element);
  return geometry ? &DomMatrix::FromAffine(geometry->to_client * geometry->transform) : nullptr;
}

float TotalLength(dom::Element& element) { return WalkAlong(layout::ShapeOfSvg(element), INFINITY).distance; }

DomPoint& PointAtLength(dom::Element& element, float distance) {
  const PointF point = WalkAlong(layout::ShapeOfSvg(element), distance).point;
  return DomPoint::Create(point.x, point.y, {}, {});
}

float ComputedTextLength(dom::Element& element) {
  return layout::MeasureSvg(element).transform([](const auto& geometry) { return geometry.text_length; }).value_or(0);
}

DomPoint& CreateSvgPoint(dom::Element&) { return DomPoint::FromPoint({}); }
DomMatrix& CreateSvgMatrix(dom::Element&) { return DomMatrix::FromMatrix({}); }
layout::DomRect& CreateSvgRect(dom::Element&) { return *Make<layout::DomRect>(0, 0, 0, 0); }

// clang-format off
constexpr Interface kSvgInterfaces[] = {
    {"DOMPoint", kNoParent, kClass<DomPoint>, {
        Exposed(kWindowAndWorkers),
        Constructor<&DomPoint::Create>(),
        Static<&DomPoint::FromPoint>("fromPoint"),
        Component<DomPoint, 0>("x"),
        Component<DomPoint, 1>("y"),
        Component<DomPoint, 2>("z"),
        Component<DomPoint, 3>("w"),
        Method<&DomPoint::MatrixTransform>("matrixTransform"),
        ToJson(),
    }},
    {"DOMMatrix", kNoParent, kClass<DomMatrix>, {
        Constructor<NewMatrix>(),
        Static<&DomMatrix::FromMatrix>("fromMatrix"),
        Component<DomMatrix, 0>("a"),
        Component<DomMatrix, 1>("b"),
        Component<DomMatrix, 4>("c"),
        Component<DomMatrix, 5>("d"),
        Component<DomMatrix, 12>("e"),
        Component<DomMatrix, 13>("f"),
        Includes(kMatrixComponents<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15>),
        Readonly<&DomMatrix::Is2d>("is2D"),
        Readonly<&DomMatrix::IsIdentity>("isIdentity"),
        Method<OnCopy<&DomMatrix::Multiply>::Call>("multiply"),
        Method<OnCopy<&DomMatrix::Translate>::Call>("translate"),
        Method<OnCopy<&DomMatrix::Scale>::Call>("scale"),
        Method<OnCopy<&DomMatrix::Rotate>::Call>("rotate"),
        Method<OnCopy<&DomMatrix::Invert>::Call>("inverse"),
        Method<&DomMatrix::Multiply>("multiplySelf"),
        Method<&DomMatrix::PreMultiply>("preMultiplySelf"),
        Method<&DomMatrix::Translate>("translateSelf"),
        Method<&DomMatrix::Scale>("scaleSelf"),
        Method<&DomMatrix::Rotate>("rotateSelf"),
        Method<&DomMatrix::Invert>("invertSelf"),
        Method<&DomMatrix::TransformPoint>("transformPoint"),
        Method<&DomMatrix::ToString>("toString"),
    }},
    {"SVGGraphicsElement", "SVGElement", kParentClass, {
        Method<GetBBox>("getBBox"),
        Method<GetCtm>("getCTM"),
        Method<GetScreenCtm>("getScreenCTM"),
    }},
    {"SVGGeometryElement", "SVGGraphicsElement", kParentClass, {
        Method<TotalLength>("getTotalLength"),
        Method<PointAtLength>("getPointAtLength"),
    }},
    {"SVGTextContentElement", "SVGGraphicsElement", kParentClass, {Method<ComputedTextLength>("getComputedTextLength")}},
    {"SVGSVGElement", "SVGGraphicsElement", kParentClass, {
        Method<CreateSvgPoint>("createSVGPoint"),
        Method<CreateSvgMatrix>("createSVGMatrix"),
        Method<CreateSvgRect>("createSVGRect"),
    }},
    {"SVGAElement", "SVGGraphicsElement", kParentClass, {}},
    {"SVGDefsElement", "SVGGraphicsElement", kParentClass, {}},
    {"SVGGElement", "SVGGraphicsElement", kParentClass, {}},
    {"SVGImageElement", "SVGGraphicsElement", kParentClass, {}},
    {"SVGUseElement", "SVGGraphicsElement", kParentClass, {}},
    {"SVGCircleElement", "SVGGeometryElement", kParentClass, {}},
    {"SVGEllipseElement", "SVGGeometryElement", kParentClass, {}},
    {"SVGLineElement", "SVGGeometryElement", kParentClass, {}},
    {"SVGPathElement", "SVGGeometryElement", kParentClass, {}},
    {"SVGPolygonElement", "SVGGeometryElement", kParentClass, {}},
    {"SVGPolylineElement", "SVGGeometryElement", kParentClass, {}},
    {"SVGRectElement", "SVGGeometryElement", kParentClass, {}},
    {"SVGTextElement", "SVGTextContentElement", kParentClass, {}},
    {"SVGTSpanElement", "SVGTextContentElement", kParentClass, {}},
};
// clang-format on

}  // namespace

InterfaceTable SvgInterfaces() { return kSvgInterfaces; }

}  // namespace bulkhead::bindings
