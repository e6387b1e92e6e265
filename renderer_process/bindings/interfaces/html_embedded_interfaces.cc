// Images, and the other embedded elements, of which media show nothing.
#include <algorithm>
#include <optional>
#include <string>

#include "renderer_process/bindings/interfaces/frame_interfaces.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/reflection.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/collections/element_queries.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/html/elements/html_canvas_element.h"
#include "renderer_process/html/elements/html_image_element.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::bindings {
namespace {

using html::HtmlImageElement;

// As laid out, or else as the attribute or the picture says. https://html.spec.whatwg.org/#dom-img-width
template <bool kWidth>
uint32_t ImageExtent(HtmlImageElement& image) {
  if (image.IsConnected() && image.NodeDocument().Host()) {
    const int padding_box = kWidth ? layout::ClientWidth(image) : layout::ClientHeight(image);
    if (const css::ComputedStyle* style = image.Box() ? css::StyleOf(image) : nullptr) {
      const auto& padding = style->padding;
      const float inset = kWidth ? padding.left.Resolve(0) + padding.right.Resolve(0)
                                 : padding.top.Resolve(0) + padding.bottom.Resolve(0);
      return std::max(0, padding_box - static_cast<int>(inset));
    }
  }
  return html::ParseNonNegativeInteger(image.AttributeValue(kWidth ? "width"_name : "height"_name))
      .value_or(kWidth ? image.NaturalWidth() : image.NaturalHeight());
}

template <bool kWidth>
void SetImageExtent(dom::Element& image, int32_t pixels) {
  image.SetAttributeValue(kWidth ? "width"_name : "height"_name,
                          DomString::FromLatin1(std::to_string(std::max(pixels, 0))));
}

dom::Element& NewImage(web::ScriptRealm& realm, std::optional<int32_t> width, std::optional<int32_t> height) {
  dom::Element& image = realm.GetDocument().NewElement("img"_name);
  if (width) SetImageExtent<true>(image, *width);
  if (height) SetImageExtent<false>(image, *height);
  return image;
}

class DecodeWaiter final : public html::ImageLoader::Waiter {
 public:
  explicit DecodeWaiter(web::Promise& promise) : promise_(&promise) {}
  void Trace(Visitor* visitor) const override { visitor->Trace(promise_); }

  void DidSettle(bool has_image) override {
    web::ScriptRealm& realm = promise_->GetRealm();
    has_image ? promise_->Resolve(realm.Undefined())
              : promise_->Reject(realm.NewError({DomError::kEncoding, "The source image cannot be decoded."}));
  }

 private:
  Member<web::Promise> promise_;
};

// https://html.spec.whatwg.org/#dom-img-decode
DomResult<web::Promise*> DecodeImage(HtmlImageElement& image, web::ScriptRealm& realm) {
  web::Promise& promise = realm.NewPromise();
  image.Loader().Await(image, *Make<DecodeWaiter>(promise));
  return &promise;
}

dom::HtmlCollection& AreasOfMap(dom::Element& map) {
  return dom::DescendantsMatching<dom::IsHtmlNamed>(map, {.name = "area"_name});
}

// clang-format off
constexpr Interface kHtmlEmbeddedInterfaces[] = {
    {"HTMLImageElement", "HTMLElement", kClass<HtmlImageElement>, {
        ReflectUrl("src"),
        Reflect("srcset"),
        Reflect("sizes"),
        Reflect("alt"),
        Reflect("name"),
        Reflect("useMap"),
        ReflectBool("isMap"),
        ReflectReferrerPolicy(),
        Reflect("align"),
        Reflect("border", nullptr, kNullIsEmpty),
        ReflectUrl("longDesc"),
        ReflectUnsigned("hspace", "hspace", 0),
        ReflectUnsigned("vspace", "vspace", 0),
        ReflectCrossOrigin(),
        ReflectEnum("loading", "loading", "eager|eager|eager|lazy"),
        ReflectEnum("decoding", "decoding", "auto|auto|auto|sync|async"),
        Attribute<ImageExtent<true>, SetImageExtent<true>>("width"),
        Attribute<ImageExtent<false>, SetImageExtent<false>>("height"),
        Readonly<&HtmlImageElement::NaturalWidth>("naturalWidth"),
        Readonly<&HtmlImageElement::NaturalHeight>("naturalHeight"),
        Readonly<&HtmlImageElement::Complete>("complete"),
        Readonly<&HtmlImageElement::CurrentSrc>("currentSrc"),
        Method<DecodeImage>("decode"),
    }},
    {"Image", "HTMLImageElement", kParentClass, {Constructor<NewImage>()}, InterfaceKind::kFactory},
    {"HTMLPictureElement", "HTMLElement", kParentClass, {}},
    {"HTMLSourceElement", "HTMLElement", kParentClass, {
        ReflectUrl("src"),
        Reflect("srcset"),
        Reflect("sizes"),
        Reflect("type"),
        Reflect("media"),
        ReflectUnsigned("width", "width", 0),
        ReflectUnsigned("height", "height", 0),
    }},
    {"HTMLMapElement", "HTMLElement", kParentClass, {Reflect("name"), Readonly<AreasOfMap>("areas")}},
    {"HTMLIFrameElement", "HTMLElement", kParentClass, {
        Special(AddFrameOwnerMembers),
        ReflectTokens("sandbox", "sandbox"),
        ReflectReferrerPolicy(),
        ReflectUrl("src"),
        Reflect("srcdoc"),
        Reflect("name"),
        Reflect("width"),
        Reflect("height"),
        Reflect("allow"),
        ReflectBool("allowFullscreen"),
        Reflect("align"),
        Reflect("scrolling"),
        Reflect("frameBorder"),
        Reflect("marginWidth", nullptr, kNullIsEmpty),
        Reflect("marginHeight", nullptr, kNullIsEmpty),
    }},
    {"HTMLFrameElement", "HTMLElement", kParentClass, {
        Special(AddFrameOwnerMembers),
        ReflectUrl("src"),
        Reflect("name"),
        Reflect("scrolling"),
        Reflect("frameBorder"),
        ReflectBool("noResize"),
    }},
    {"HTMLEmbedElement", "HTMLElement", kParentClass, {
        ReflectUrl("src"),
        Reflect("type"),
        Reflect("name"),
        Reflect("width"),
        Reflect("height"),
        Reflect("align"),
    }},
    {"HTMLObjectElement", "HTMLElement", kParentClass, {
        Special(AddFrameOwnerMembers),
        ReflectUrl("data"),
        Readonly<html::FormOwnerOf>("form"),
        Reflect("type"),
        Reflect("name"),
        Reflect("width"),
        Reflect("height"),
        Reflect("align"),
    }},
    {"HTMLParamElement", "HTMLElement", kParentClass, {Reflect("name"), Reflect("value")}},
    {"HTMLCanvasElement", "HTMLElement", kClass<html::HtmlCanvasElement>, {
        Special(AddCanvasDrawing),
        ReflectUnsigned("width", "width", 300),
        ReflectUnsigned("height", "height", 150),
    }},
    {"HTMLMediaElement", "HTMLElement", kParentClass, {
        ReflectUrl("src"),
        ReflectBool("autoplay"),
        ReflectCrossOrigin(),
        ReflectEnum("preload", "preload", "metadata|metadata|none|metadata|auto"),
        ReflectBool("loop"),
        ReflectBool("controls"),
        ReflectBool("defaultMuted", "muted"),
    }},
    {"HTMLAudioElement", "HTMLMediaElement", kParentClass, {}},
    {"HTMLVideoElement", "HTMLMediaElement", kParentClass, {
        ReflectUnsigned("width", "width", 0),
        ReflectUnsigned("height", "height", 0),
        ReflectUrl("poster"),
        ReflectBool("playsInline"),
    }},
    {"HTMLTrackElement", "HTMLElement", kParentClass, {
        ReflectUrl("src"),
        Reflect("srclang"),
        ReflectEnum("kind", "kind", "subtitles|metadata|subtitles|captions|descriptions|chapters|metadata"),
        Reflect("label"),
        ReflectBool("default"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable HtmlEmbeddedInterfaces() { return kHtmlEmbeddedInterfaces; }

}  // namespace bulkhead::bindings
