// https://html.spec.whatwg.org/multipage/canvas.html

#include <numbers>

#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/callbacks.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/canvas/canvas_export.h"
#include "renderer_process/canvas/context_2d.h"
#include "renderer_process/canvas/image_bitmap.h"
#include "renderer_process/canvas/image_data.h"
#include "renderer_process/css/syntax/serialize.h"
#include "renderer_process/css/values/color.h"
#include "renderer_process/platform/svg_syntax.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::DomMatrixInit& out);

bool FromV8(CallSite& site, Value value, paint::FillRule& out) {
  return EnumFromV8(site, value, {"evenodd", "nonzero"}, out);
}

// One radius of roundRect().
bool FromV8(CallSite& site, Value value, SizeF& out) {
  if (value->IsObject()) return Dictionary(site, value).Read("x", out.width).Read("y", out.height).Ok();
  const bool ok = FromV8(site, value, out.width);
  out.height = out.width;
  return ok;
}

namespace {

using canvas::CanvasPath;
using canvas::CanvasShader;
using canvas::Context2d;
using canvas::DrawingState;
using canvas::ImageData;
using canvas::Path2d;
using canvas::TextMetrics;
using canvas::UprightRect;

// The attributes of the drawing state. Each ignores a value that it cannot take.

template <auto kMember>
auto GetState(Context2d& context) {
  return context.State().*kMember;
}

template <auto kMember, auto kIsValid>
constexpr MemberSpec NumberState(const char* name) {
  return Attribute<GetState<kMember>, +[](Context2d& context, double value) {
    if (canvas::AreFinite(value) && kIsValid(value)) context.State().*kMember = value;
  }>(name);
}
constexpr auto kAnyNumber = [](double) { return true; };
constexpr auto kAboveZero = [](double value) { return value > 0; };

template <auto kMember, const auto& kNames>
constexpr MemberSpec KeywordState(const char* name) {
  return Attribute<+[](Context2d& context) { return kNames[std::to_underlying(context.State().*kMember)]; },
                   +[](Context2d& context, const std::string& value) {
                     const auto* found = std::ranges::find(kNames, value);
                     auto& member = context.State().*kMember;
                     if (found != std::end(kNames))
                       member = static_cast<std::remove_reference_t<decltype(member)>>(found - kNames);
                   }>(name);
}
constexpr std::string_view kLineCaps[] = {"butt", "round", "square"};
constexpr std::string_view kLineJoins[] = {"miter", "round", "bevel"};
constexpr std::string_view kTextAligns[] = {"start", "end", "left", "right", "center"};
constexpr std::string_view kTextBaselines[] = {"alphabetic", "top", "hanging", "middle", "ideographic", "bottom"};
constexpr std::string_view kTextDirections[] = {"inherit", "ltr", "rtl"};
constexpr std::string_view kSmoothingQualities[] = {"low", "medium", "high"};
constexpr std::string_view kCompositeOperations[] = {"source-over",
                                                     "multiply",
                                                     "screen",
                                                     "overlay",
                                                     "darken",
                                                     "lighten",
                                                     "color-dodge",
                                                     "color-burn",
                                                     "hard-light",
                                                     "soft-light",
                                                     "difference",
                                                     "exclusion",
                                                     "hue",
                                                     "saturation",
                                                     "color",
                                                     "luminosity",
                                                     "lighter",
                                                     "destination-over",
                                                     "source-atop",
                                                     "destination-out",
                                                     "xor",
                                                     "clear",
                                                     "copy",
                                                     "source-in",
                                                     "destination-in",
                                                     "source-out",
                                                     "destination-atop"};

template <auto kMember>
constexpr MemberSpec InkState(const char* name) {
  return Attribute<+[](Context2d& context) { return context.GetInk(context.State().*kMember); },
                   +[](Context2d& context, canvas::CanvasInk ink) {
                     context.SetInk(context.State().*kMember, std::move(ink));
                   }>(name);
}

template <auto kMember>
constexpr MemberSpec SpacingState(const char* name) {
  return Attribute<+[](Context2d& context) { return css::SerializePx(context.State().*kMember); },
                   +[](Context2d& context, const std::string& text) {
                     DrawingState& state = context.State();
                     const std::vector<SvgLength> lengths = ParseSvgLengths(text);
                     if (lengths.size() == 1)
                       state.*kMember = lengths[0].Resolve(0, state.font ? state.font->font_size : 10);
                   }>(name);
}

std::string ShadowColor(Context2d& context) { return canvas::SerializeCanvasColor(context.State().shadow_color); }

void SetShadowColor(Context2d& context, std::string text) {
  context.State().shadow_color = css::ParseColor(std::move(text)).value_or(context.State().shadow_color);
}

void SetSmoothing(Context2d& context, bool smooths) { context.State().smooths = smooths; }

web::DomMatrix& GetTransform(Context2d& context) { return web::DomMatrix::FromAffine(context.State().transform); }

void ResetTransform(Context2d& context) { context.State().transform = {}; }

void SetTransformToMatrix(Context2d& context, const web::DomMatrixInit& init) {
  context.State().transform = canvas::AffineOf(init).value_or(context.State().transform);
}

void SetTransformToNumbers(Context2d& context, float a, float b, float c, float d, float e, float f) {
  if (canvas::AreFinite(a, b, c, d, e, f)) context.State().transform = {a, b, c, d, e, f};
}

// Paths.

template <typename Owner, auto kMethod>
struct OnPath;
template <typename Owner, typename Result, typename... Parameters, Result (CanvasPath::*kMethod)(Parameters...)>
struct OnPath<Owner, kMethod> {
  static Result Call(Owner& owner, Parameters... parameters) { return (owner.Builder().*kMethod)(parameters...); }
};

template <typename Owner>
DomResult<void> RoundRect(Owner& owner, float x, float y, float width, float height, std::optional<Value> given) {
  CallSite site(v8::Isolate::GetCurrent());
  std::vector<SizeF> radii(1);
  if (given && !(IsSequence(site, *given) ? FromV8(site, *given, radii) : FromV8(site, *given, radii[0]))) return {};
  return owner.Builder().RoundRect(x, y, width, height, std::move(radii));
}

template <typename Owner>
constexpr MemberSpec kCanvasPathMembers[] = {
    Method<OnPath<Owner, &CanvasPath::ClosePath>::Call>("closePath"),
    Method<OnPath<Owner, &CanvasPath::MoveTo>::Call>("moveTo"),
    Method<OnPath<Owner, &CanvasPath::LineTo>::Call>("lineTo"),
    Method<OnPath<Owner, &CanvasPath::QuadraticCurveTo>::Call>("quadraticCurveTo"),
    Method<OnPath<Owner, &CanvasPath::BezierCurveTo>::Call>("bezierCurveTo"),
    Method<OnPath<Owner, &CanvasPath::ArcTo>::Call>("arcTo"),
    Method<OnPath<Owner, &CanvasPath::Rect>::Call>("rect"),
    Method<RoundRect<Owner>>("roundRect"),
    Method<OnPath<Owner, &CanvasPath::Arc>::Call>("arc"),
    Method<OnPath<Owner, &CanvasPath::Ellipse>::Call>("ellipse"),
};

// An operation whose first argument may be a Path2D. `kWith` takes that, and then the others.
template <auto kWith>
struct OptionalPath;
template <typename Result, typename... Parameters, Result (*kWith)(Context2d&, const Path2d*, Parameters...)>
struct OptionalPath<kWith> {
  static Result Without(Context2d& context, Parameters... parameters) { return kWith(context, nullptr, parameters...); }
  static constexpr MemberSpec Row(const char* name) {
    MemberSpec member = Method<Without>(name);
    member.call = [](const CallInfo& info) {
      (TryUnwrapAs<Path2d>(info.GetIsolate(), info[0]) ? Method<kWith>("") : Method<Without>("")).call(info);
    };
    return member;
  }
};

using Rule = std::optional<paint::FillRule>;
constexpr paint::FillRule kUsualRule = paint::FillRule::kNonZero;

void FillCanvasPath(Context2d& context, const Path2d* path, Rule rule) {
  context.Fill(path, rule.value_or(kUsualRule));
}
void ClipToCanvasPath(Context2d& context, const Path2d* path, Rule rule) {
  context.Clip(path, rule.value_or(kUsualRule));
}
bool IsPointInPath(Context2d& context, const Path2d* path, float x, float y, Rule rule) {
  return context.IsPointInPath(path, {x, y}, rule.value_or(kUsualRule));
}
bool IsPointInStroke(Context2d& context, const Path2d* path, float x, float y) {
  return context.IsPointInStroke(path, {x, y});
}

// Gradients.

DomResult<CanvasShader*> NewGradient(paint::Gradient gradient) {
  if (!canvas::AreFinite(gradient.start.x, gradient.start.y, gradient.end.x, gradient.end.y, gradient.start_radius,
                         gradient.end_radius, gradient.start_angle)) {
    return Fail(DomError::kTypeError, "A number is not finite.");
  }
  if (gradient.start_radius < 0 || gradient.end_radius < 0) return Fail(DomError::kIndexSize, "A radius is negative.");
  gradient.premultiplies = false;
  return Make<CanvasShader>(paint::Shader{std::move(gradient)});
}

DomResult<CanvasShader*> LinearGradient(Context2d&, float x0, float y0, float x1, float y1) {
  return NewGradient({.start = {x0, y0}, .end = {x1, y1}});
}

DomResult<CanvasShader*> RadialGradient(Context2d&, float x0, float y0, float r0, float x1, float y1, float r1) {
  return NewGradient({.type = paint::Gradient::Type::kRadial,
                      .start = {x0, y0},
                      .end = {x1, y1},
                      .start_radius = r0,
                      .end_radius = r1});
}

DomResult<CanvasShader*> ConicGradient(Context2d&, float angle, float x, float y) {
  return NewGradient({.type = paint::Gradient::Type::kConic,
                      .start = {x, y},
                      .start_angle = angle * 180 / std::numbers::pi_v<float> + 90});
}

// Pixels.

DomResult<ImageData*> BlankImageData(Size size) {
  if (size.IsEmpty()) return Fail(DomError::kIndexSize, "The width or the height is 0.");
  if (!canvas::IsAllowedBitmapSize(size))
    return Fail(DomError::kRangeError, "An image has at most 2^26 pixels, and 32767 on a side.");
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  const size_t length = size_t{4} * size.width * size.height;
  return Make<ImageData>(size,
                         Hold(isolate, v8::Uint8ClampedArray::New(v8::ArrayBuffer::New(isolate, length), 0, length)));
}

std::span<uint8_t> BytesOfImage(const ImageData& image) {
  return BytesOf(Open(v8::Isolate::GetCurrent(), image.Data()));
}

DomResult<ImageData*> NewImageData(Value first, uint32_t second, std::optional<uint32_t> height) {
  CallSite site(v8::Isolate::GetCurrent());
  if (uint32_t width = 0; !first->IsUint8ClampedArray())
    return FromV8(site, first, width) ? BlankImageData(UprightRect(0, 0, width, second).GetSize()) : nullptr;
  const size_t length = BytesOf(first).size();
  if (length == 0 || length % 4 != 0) return Fail(DomError::kInvalidState, "The data's length is not a multiple of 4.");
  if (second == 0 || length / 4 % second != 0 || height.value_or(length / 4 / second) != length / 4 / second) {
    return Fail(DomError::kIndexSize, "The data's length does not fit the size.");
  }
  return Make<ImageData>(UprightRect(0, 0, second, static_cast<int64_t>(length / 4 / second)).GetSize(),
                         Hold(site.Isolate(), first));
}

DomResult<ImageData*> ImageDataLike(Context2d&, const ImageData& other) {
  return BlankImageData({other.Width(), other.Height()});
}

DomResult<ImageData*> ImageDataOfSize(Context2d&, int32_t width, int32_t height) {
  return BlankImageData(UprightRect(0, 0, width, height).GetSize());
}

DomResult<ImageData*> GetImageData(Context2d& context, int32_t x, int32_t y, int32_t width, int32_t height) {
  const Rect area = UprightRect(x, y, width, height);
  return context.ReadableBitmap().and_then([&](canvas::CanvasBitmap* bitmap) {
    const DomResult<ImageData*> image = BlankImageData(area.GetSize());
    if (image) bitmap->Read(area, BytesOfImage(**image));
    return image;
  });
}

DomResult<void> PutImagePart(Context2d& context, const ImageData& image, int32_t x, int32_t y, int32_t part_x,
                             int32_t part_y, int32_t width, int32_t height) {
  const std::span<const uint8_t> bytes = BytesOfImage(image);
  if (bytes.size() < size_t{4} * image.Width() * image.Height())
    return Fail(DomError::kInvalidState, "The data has been detached.");
  const Rect area = UprightRect(x, y, image.Width(), image.Height());
  context.WritableBitmap().Write(area, UprightRect(part_x, part_y, width, height).Translated(area.Origin()), bytes);
  return {};
}

DomResult<void> PutImage(Context2d& context, const ImageData& image, int32_t x, int32_t y) {
  return PutImagePart(context, image, x, y, 0, 0, image.Width(), image.Height());
}

Context2d* GetContext(html::HtmlCanvasElement& canvas, const std::string& type, std::optional<Value> options) {
  CallSite site(v8::Isolate::GetCurrent());
  bool has_alpha = true;
  if (type != "2d" || (options && (*options)->IsObject() && !Dictionary(site, *options).Read("alpha", has_alpha).Ok()))
    return nullptr;
  // The collector cannot see the pixels.
  const Size size = canvas.BitmapSize();
  if (!canvas.Context() && canvas::IsAllowedBitmapSize(size))
    site.GetRealm().DidAllocate(size_t{4} * size.width * size.height);
  return &Context2d::Of(canvas, has_alpha);
}

template <float TextMetrics::* kMember>
constexpr MemberSpec Metric(const char* name) {
  return Readonly<+[](TextMetrics& metrics) { return metrics.*kMember + 0.0f; }>(name);
}

constexpr MemberSpec kCanvasElementMembers[] = {
    Method<GetContext>("getContext"),
    Method<canvas::ToDataUrl>("toDataURL"),
    Method<canvas::ToBlob>("toBlob"),
};

// clang-format off
constexpr Interface kCanvasInterfaces[] = {
    {"CanvasRenderingContext2D", kNoParent, kClass<Context2d>, {
        Readonly<&Context2d::Canvas>("canvas"),
        Method<&Context2d::Save>("save"),
        Method<&Context2d::Restore>("restore"),
        Method<&Context2d::Reset>("reset"),
        Method<&Context2d::Scale>("scale"),
        Method<&Context2d::Rotate>("rotate"),
        Method<&Context2d::Translate>("translate"),
        Method<&Context2d::Transform>("transform"),
        Method<GetTransform>("getTransform"),
        Overloaded<SetTransformToMatrix, SetTransformToNumbers>("setTransform"),
        Method<ResetTransform>("resetTransform"),
        NumberState<&DrawingState::alpha, [](double alpha) { return alpha >= 0 && alpha <= 1; }>("globalAlpha"),
        KeywordState<&DrawingState::blend, kCompositeOperations>("globalCompositeOperation"),
        Attribute<GetState<&DrawingState::smooths>, SetSmoothing>("imageSmoothingEnabled"),
        KeywordState<&DrawingState::smoothing_quality, kSmoothingQualities>("imageSmoothingQuality"),
        InkState<&DrawingState::fill>("fillStyle"),
        InkState<&DrawingState::stroke>("strokeStyle"),
        Method<LinearGradient>("createLinearGradient"),
        Method<RadialGradient>("createRadialGradient"),
        Method<ConicGradient>("createConicGradient"),
        Method<&Context2d::CreatePattern>("createPattern"),
        NumberState<&DrawingState::shadow_x, kAnyNumber>("shadowOffsetX"),
        NumberState<&DrawingState::shadow_y, kAnyNumber>("shadowOffsetY"),
        NumberState<&DrawingState::shadow_blur, [](double blur) { return blur >= 0; }>("shadowBlur"),
        Attribute<ShadowColor, SetShadowColor>("shadowColor"),
        Attribute<GetState<&DrawingState::filter_text>, &Context2d::SetFilter>("filter"),
        Method<&Context2d::ClearRect>("clearRect"),
        Method<&Context2d::FillRect>("fillRect"),
        Method<&Context2d::StrokeRect>("strokeRect"),
        Method<&Context2d::BeginPath>("beginPath"),
        OptionalPath<FillCanvasPath>::Row("fill"),
        Method<&Context2d::Stroke>("stroke"),
        OptionalPath<ClipToCanvasPath>::Row("clip"),
        OptionalPath<IsPointInPath>::Row("isPointInPath"),
        OptionalPath<IsPointInStroke>::Row("isPointInStroke"),
        Includes(kCanvasPathMembers<Context2d>),
        NumberState<&DrawingState::line_width, kAboveZero>("lineWidth"),
        KeywordState<&DrawingState::line_cap, kLineCaps>("lineCap"),
        KeywordState<&DrawingState::line_join, kLineJoins>("lineJoin"),
        NumberState<&DrawingState::miter_limit, kAboveZero>("miterLimit"),
        Method<&Context2d::SetLineDash>("setLineDash"),
        Method<GetState<&DrawingState::dashes>>("getLineDash"),
        NumberState<&DrawingState::dash_offset, kAnyNumber>("lineDashOffset"),
        Attribute<&Context2d::Font, &Context2d::SetFont>("font"),
        KeywordState<&DrawingState::text_align, kTextAligns>("textAlign"),
        KeywordState<&DrawingState::text_baseline, kTextBaselines>("textBaseline"),
        KeywordState<&DrawingState::direction, kTextDirections>("direction"),
        SpacingState<&DrawingState::letter_spacing>("letterSpacing"),
        SpacingState<&DrawingState::word_spacing>("wordSpacing"),
        Method<&Context2d::FillText>("fillText"),
        Method<&Context2d::StrokeText>("strokeText"),
        Method<&Context2d::MeasureText>("measureText"),
        Variadic<&Context2d::DrawImage>("drawImage"),
        Overloaded<ImageDataLike, ImageDataOfSize>("createImageData"),
        Method<GetImageData>("getImageData"),
        Overloaded<PutImage, PutImagePart>("putImageData"),
    }},
    {"CanvasGradient", kNoParent, kClass<CanvasShader>, {Method<&CanvasShader::AddColorStop>("addColorStop")}},
    {"CanvasPattern", kNoParent, kClass<CanvasShader>, {Method<&CanvasShader::SetTransform>("setTransform")}},
    {"Path2D", kNoParent, kClass<Path2d>, {
        Constructor<&Path2d::Create>(),
        Method<&Path2d::AddPath>("addPath"),
        Includes(kCanvasPathMembers<Path2d>),
    }},
    {"TextMetrics", kNoParent, kClass<TextMetrics>, {
        Metric<&TextMetrics::width>("width"),
        Metric<&TextMetrics::ink_left>("actualBoundingBoxLeft"),
        Metric<&TextMetrics::ink_right>("actualBoundingBoxRight"),
        Metric<&TextMetrics::ink_ascent>("actualBoundingBoxAscent"),
        Metric<&TextMetrics::ink_descent>("actualBoundingBoxDescent"),
        Metric<&TextMetrics::font_ascent>("fontBoundingBoxAscent"),
        Metric<&TextMetrics::font_descent>("fontBoundingBoxDescent"),
        Metric<&TextMetrics::alphabetic_baseline>("alphabeticBaseline"),
    }},
    {"ImageData", kNoParent, kClass<ImageData>, {
        Exposed(kWindowAndWorkers),
        Constructor<NewImageData>(),
        Readonly<&ImageData::Width>("width"),
        Readonly<&ImageData::Height>("height"),
        Readonly<&ImageData::Data>("data"),
        Readonly<&ImageData::ColorSpace>("colorSpace"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable CanvasInterfaces() { return kCanvasInterfaces; }

void AddCanvasDrawing(TemplateBuilder& builder) { builder.Add(Includes(kCanvasElementMembers)); }

}  // namespace bulkhead::bindings
