// https://drafts.csswg.org/cssom-view/ and https://drafts.fxtf.org/geometry/
#include <cmath>

#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/media_query_list.h"
#include "renderer_process/web/observers/layout_observers.h"
#include "renderer_process/web/screen.h"
#include "renderer_process/web/visual_viewport.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {
namespace {

// https://drafts.csswg.org/cssom-view/#normalize-non-finite-values
double FiniteOrZero(double value) { return std::isfinite(value) ? value : 0; }

}  // namespace

struct DomRectInit {
  double x = 0, y = 0, width = 0, height = 0;
};

bool FromV8(CallSite& site, Value value, DomRectInit& out) {
  return Dictionary(site, value)
      .Read("height", out.height)
      .Read("width", out.width)
      .Read("x", out.x)
      .Read("y", out.y)
      .Ok();
}

bool FromV8(CallSite& site, Value value, layout::ScrollToOptions& out) {
  if (!Dictionary(site, value).Read("left", out.left).Read("top", out.top).Ok()) return false;
  out = {out.left.transform(FiniteOrZero), out.top.transform(FiniteOrZero)};
  return true;
}

bool FromV8(CallSite& site, Value value, layout::ScrollLogicalPosition& out) {
  return EnumFromV8(site, value, {"start", "center", "end", "nearest"}, out);
}

// Each check has an older name too.
bool FromV8(CallSite& site, Value value, layout::VisibilityChecks& out) {
  return Dictionary(site, value)
      .Read("checkOpacity", out.opacity)
      .Read("checkVisibilityCSS", out.visibility)
      .Read("opacityProperty", out.opacity)
      .Read("visibilityProperty", out.visibility)
      .Ok();
}

// `false` stands for {block: "end"}.
bool FromV8(CallSite& site, Value value, layout::ScrollIntoViewOptions& out) {
  if (value->IsObject() || value->IsNullOrUndefined()) {
    return Dictionary(site, value).Read("block", out.block).Read("inline", out.inline_position).Ok();
  }
  if (!value->BooleanValue(site.Isolate())) out.block = layout::ScrollLogicalPosition::kEnd;
  return true;
}

namespace {

using layout::DomRect;
using layout::DomRectReadOnly;
using web::Window;
using Coordinate = std::optional<double>;

template <typename Rect>
Rect& NewRect(Coordinate x, Coordinate y, Coordinate width, Coordinate height) {
  return *Make<Rect>(x.value_or(0), y.value_or(0), width.value_or(0), height.value_or(0));
}

template <typename Rect>
Rect& RectFrom(const DomRectInit& init) {
  return *Make<Rect>(init.x, init.y, init.width, init.height);
}

template <auto kFunction>
auto OfDocument(Window& window) {
  return kFunction(window.GetDocument());
}

template <auto kScroll>
void ScrollWindow(Window& window, const layout::ScrollToOptions& options) {
  kScroll(window.GetDocument(), options);
}

template <typename Scroller, auto kScroll>
void ScrollWithCoordinates(Scroller& scroller, double x, double y) {
  kScroll(scroller, {FiniteOrZero(x), FiniteOrZero(y)});
}

// It takes a dictionary, or x and y.
template <typename Scroller, auto kScroll>
constexpr MemberSpec ScrollMethod(const char* name) {
  return Overloaded<kScroll, ScrollWithCoordinates<Scroller, kScroll>>(name);
}

template <auto kSet>
void SetScrollOffset(dom::Element& element, double offset) {
  kSet(element, FiniteOrZero(offset));
}

web::MediaQueryList& MatchMedia(Window& window, DomString query) {
  auto* list = Make<web::MediaQueryList>(window.GetDocument(), std::move(query));
  web::LayoutObservers::Of(window.GetDocument()).Add(*list);
  return *list;
}

// The viewport is all that there is of the window and of the screen. A popup is where its opener has put it.
int32_t ViewportWidth(Window& window) { return window.ViewportSize().width; }
int32_t ViewportHeight(Window& window) { return window.ViewportSize().height; }
uint32_t ScreenLeft(Window& window) { return window.Frame().Top().features.left; }
uint32_t ScreenTop(Window& window) { return window.Frame().Top().features.top; }
double DevicePixelRatio(Window& window) { return css::StyleEngine::From(window.GetDocument()).DeviceScale(); }

constexpr MemberSpec kWindowViewMembers[] = {
    Method<MatchMedia>("matchMedia"),
    Replaceable<&Window::GetScreen>("screen"),
    Replaceable<&Window::GetVisualViewport>("visualViewport"),
    Replaceable<ViewportWidth>("innerWidth"),
    Replaceable<ViewportHeight>("innerHeight"),
    Replaceable<OfDocument<layout::ScrollX>>("scrollX"),
    Replaceable<OfDocument<layout::ScrollY>>("scrollY"),
    Replaceable<OfDocument<layout::ScrollX>>("pageXOffset"),
    Replaceable<OfDocument<layout::ScrollY>>("pageYOffset"),
    ScrollMethod<Window, ScrollWindow<layout::ScrollViewportTo>>("scroll"),
    ScrollMethod<Window, ScrollWindow<layout::ScrollViewportTo>>("scrollTo"),
    ScrollMethod<Window, ScrollWindow<layout::ScrollViewportBy>>("scrollBy"),
    Replaceable<ScreenLeft>("screenX"),
    Replaceable<ScreenTop>("screenY"),
    Replaceable<ScreenLeft>("screenLeft"),
    Replaceable<ScreenTop>("screenTop"),
    Replaceable<ViewportWidth>("outerWidth"),
    Replaceable<ViewportHeight>("outerHeight"),
    Replaceable<DevicePixelRatio>("devicePixelRatio"),
};

constexpr MemberSpec kElementViewMembers[] = {
    Method<layout::GetBoundingClientRect>("getBoundingClientRect"),
    Method<layout::GetClientRects>("getClientRects"),
    Method<layout::CheckVisibility>("checkVisibility"),
    Method<layout::ScrollIntoView>("scrollIntoView"),
    Method<layout::ScrollIntoViewIfNeeded>("scrollIntoViewIfNeeded"),
    ScrollMethod<dom::Element, layout::ScrollTo>("scroll"),
    ScrollMethod<dom::Element, layout::ScrollTo>("scrollTo"),
    ScrollMethod<dom::Element, layout::ScrollBy>("scrollBy"),
    Attribute<layout::ScrollTop, SetScrollOffset<layout::SetScrollTop>>("scrollTop"),
    Attribute<layout::ScrollLeft, SetScrollOffset<layout::SetScrollLeft>>("scrollLeft"),
    Readonly<layout::ScrollWidth>("scrollWidth"),
    Readonly<layout::ScrollHeight>("scrollHeight"),
    Readonly<layout::ClientTop>("clientTop"),
    Readonly<layout::ClientLeft>("clientLeft"),
    Readonly<layout::ClientWidth>("clientWidth"),
    Readonly<layout::ClientHeight>("clientHeight"),
};

constexpr MemberSpec kHtmlElementViewMembers[] = {
    Readonly<layout::OffsetParent>("offsetParent"), Readonly<layout::OffsetTop>("offsetTop"),
    Readonly<layout::OffsetLeft>("offsetLeft"),     Readonly<layout::OffsetWidth>("offsetWidth"),
    Readonly<layout::OffsetHeight>("offsetHeight"),
};

constexpr MemberSpec kDocumentCssomViewMembers[] = {
    Method<layout::ElementFromPoint>("elementFromPoint"),
    Method<layout::ElementsFromPoint>("elementsFromPoint"),
    Readonly<layout::ScrollingElement>("scrollingElement"),
};

// clang-format off
constexpr Interface kGeometryInterfaces[] = {
    {"DOMRectReadOnly", kNoParent, kClass<DomRectReadOnly>, {
        Exposed(kWindowAndWorkers),
        Constructor<NewRect<DomRectReadOnly>>(),
        Static<RectFrom<DomRectReadOnly>>("fromRect"),
        Readonly<&DomRectReadOnly::X>("x"),
        Readonly<&DomRectReadOnly::Y>("y"),
        Readonly<&DomRectReadOnly::Width>("width"),
        Readonly<&DomRectReadOnly::Height>("height"),
        Readonly<&DomRectReadOnly::Top>("top"),
        Readonly<&DomRectReadOnly::Right>("right"),
        Readonly<&DomRectReadOnly::Bottom>("bottom"),
        Readonly<&DomRectReadOnly::Left>("left"),
        ToJson(),
    }},
    {"DOMRect", "DOMRectReadOnly", kClass<DomRect>, {
        Exposed(kWindowAndWorkers),
        Constructor<NewRect<DomRect>>(),
        Static<RectFrom<DomRect>>("fromRect"),
        Attribute<&DomRect::X, &DomRect::SetX>("x"),
        Attribute<&DomRect::Y, &DomRect::SetY>("y"),
        Attribute<&DomRect::Width, &DomRect::SetWidth>("width"),
        Attribute<&DomRect::Height, &DomRect::SetHeight>("height"),
    }},
    {"DOMRectList", kNoParent, kClass<layout::DomRectList>, {
        Readonly<&layout::DomRectList::Length>("length"),
        Method<&layout::DomRectList::Item>("item"),
        IndexedGetter<&layout::DomRectList::Length, &layout::DomRectList::Item>(),
    }},
    {"MediaQueryList", "EventTarget", kClass<web::MediaQueryList>, {
        Readonly<&web::MediaQueryList::Media>("media"),
        Readonly<&web::MediaQueryList::Matches>("matches"),
        Method<&web::MediaQueryList::AddListener>("addListener"),
        Method<&web::MediaQueryList::RemoveListener>("removeListener"),
        EventHandler("onchange"),
    }},
    {"VisualViewport", "EventTarget", kClass<web::VisualViewport>, {
        Readonly<&web::VisualViewport::Offset>("offsetLeft"),
        Readonly<&web::VisualViewport::Offset>("offsetTop"),
        Readonly<&web::VisualViewport::PageLeft>("pageLeft"),
        Readonly<&web::VisualViewport::PageTop>("pageTop"),
        Readonly<&web::VisualViewport::Width>("width"),
        Readonly<&web::VisualViewport::Height>("height"),
        Readonly<&web::VisualViewport::Scale>("scale"),
    }},
    {"Screen", kNoParent, kClass<web::Screen>, {
        Readonly<&web::Screen::Width>("width"),
        Readonly<&web::Screen::Height>("height"),
        Readonly<&web::Screen::Width>("availWidth"),
        Readonly<&web::Screen::Height>("availHeight"),
        Readonly<&web::Screen::ColorDepth>("colorDepth"),
        Readonly<&web::Screen::ColorDepth>("pixelDepth"),
        Readonly<&web::Screen::Orientation>("orientation"),
    }},
    {"ScreenOrientation", "EventTarget", kClass<web::ScreenOrientation>, {
        Readonly<&web::ScreenOrientation::Type>("type"),
        Readonly<&web::ScreenOrientation::Angle>("angle"),
        EventHandler("onchange"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable GeometryInterfaces() { return kGeometryInterfaces; }

void AddWindowCssomView(TemplateBuilder& builder) { builder.Add(Includes(kWindowViewMembers)); }
void AddElementCssomView(TemplateBuilder& builder) { builder.Add(Includes(kElementViewMembers)); }
void AddHtmlElementCssomView(TemplateBuilder& builder) { builder.Add(Includes(kHtmlElementViewMembers)); }
void AddDocumentCssomView(TemplateBuilder& builder) { builder.Add(Includes(kDocumentCssomViewMembers)); }

}  // namespace bulkhead::bindings
