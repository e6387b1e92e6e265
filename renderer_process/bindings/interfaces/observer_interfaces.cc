// ResizeObserver and IntersectionObserver.

#include "renderer_process/bindings/callbacks.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/web/media_query_list.h"
#include "renderer_process/web/observers/intersection_observer.h"
#include "renderer_process/web/observers/resize_observer.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::ObservedBox& out) {
  return EnumFromV8(site, value, {"content-box", "border-box", "device-pixel-content-box"}, out);
}

bool FromV8(CallSite& site, Value value, web::ResizeObserverOptions& out) {
  return Dictionary(site, value).Read("box", out.box).Ok();
}

bool FromV8(CallSite& site, Value value, web::IntersectionObserverInit& out) {
  Value threshold;
  if (!Dictionary(site, value)
           .Read("root", out.root)
           .Read("rootMargin", out.root_margin)
           .Read("threshold", threshold)
           .Ok())
    return false;
  if (threshold.IsEmpty()) return true;
  return threshold->IsObject() ? FromV8(site, threshold, out.thresholds)
                               : FromV8(site, threshold, out.thresholds.emplace_back());
}

bool FromV8(CallSite& site, Value value, web::MediaQueryListEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("matches", out.matches)
      .Read("media", out.media)
      .Ok();
}

namespace {

using web::IntersectionObserver;
using web::IntersectionObserverEntry;
using web::ResizeObserver;
using web::ResizeObserverEntry;

// clang-format off
constexpr Interface kObserverInterfaces[] = {
    {"ResizeObserver", kNoParent, kClass<ResizeObserver>, {
        Constructor<ResizeObserver::Create>(),
        Method<&ResizeObserver::Observe>("observe"),
        Method<&ResizeObserver::Unobserve>("unobserve"),
        Method<&ResizeObserver::Disconnect>("disconnect"),
    }},
    {"ResizeObserverEntry", kNoParent, kClass<ResizeObserverEntry>, {
        Readonly<&ResizeObserverEntry::Target>("target"),
        Readonly<&ResizeObserverEntry::ContentRect>("contentRect"),
        Frozen<&ResizeObserverEntry::Sizes<web::ObservedBox::kBorderBox>>("borderBoxSize"),
        Frozen<&ResizeObserverEntry::Sizes<web::ObservedBox::kContentBox>>("contentBoxSize"),
        Frozen<&ResizeObserverEntry::Sizes<web::ObservedBox::kDevicePixelContentBox>>("devicePixelContentBoxSize"),
    }},
    {"ResizeObserverSize", kNoParent, kClass<web::ResizeObserverSize>, {
        Readonly<&web::ResizeObserverSize::InlineSize>("inlineSize"),
        Readonly<&web::ResizeObserverSize::BlockSize>("blockSize"),
    }},
    {"IntersectionObserver", kNoParent, kClass<IntersectionObserver>, {
        Constructor<IntersectionObserver::Create>(),
        Readonly<&IntersectionObserver::Root>("root"),
        Readonly<&IntersectionObserver::RootMargin>("rootMargin"),
        Frozen<&IntersectionObserver::Thresholds>("thresholds"),
        Method<&IntersectionObserver::Observe>("observe"),
        Method<&IntersectionObserver::Unobserve>("unobserve"),
        Method<&IntersectionObserver::Disconnect>("disconnect"),
        Method<&IntersectionObserver::TakeRecords>("takeRecords"),
    }},
    {"IntersectionObserverEntry", kNoParent, kClass<IntersectionObserverEntry>, {
        Readonly<&IntersectionObserverEntry::Time>("time"),
        Readonly<&IntersectionObserverEntry::RootBounds>("rootBounds"),
        Readonly<&IntersectionObserverEntry::BoundingClientRect>("boundingClientRect"),
        Readonly<&IntersectionObserverEntry::IntersectionRect>("intersectionRect"),
        Readonly<&IntersectionObserverEntry::IsIntersecting>("isIntersecting"),
        Readonly<&IntersectionObserverEntry::Ratio>("intersectionRatio"),
        Readonly<&IntersectionObserverEntry::Target>("target"),
    }},
    {"MediaQueryListEvent", "Event", kClass<web::MediaQueryListEvent>, {
        EventConstructor<web::MediaQueryListEvent, web::MediaQueryListEventInit>(),
        Readonly<&web::MediaQueryListEvent::Media>("media"),
        Readonly<&web::MediaQueryListEvent::Matches>("matches"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable ObserverInterfaces() { return kObserverInterfaces; }

}  // namespace bulkhead::bindings
