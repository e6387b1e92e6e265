#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/web/events/progress_event.h"
#include "renderer_process/web/xhr/xml_http_request.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::ProgressEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("lengthComputable", out.length_computable)
      .Read("loaded", out.loaded)
      .Read("total", out.total)
      .Ok();
}

namespace {

using Xhr = web::XmlHttpRequest;

// clang-format off
constexpr Interface kXhrInterfaces[] = {
    {"ProgressEvent", "Event", kClass<web::ProgressEvent>, {
        Exposed(kWindowAndWorkers),
        EventConstructor<web::ProgressEvent, web::ProgressEventInit>(),
        Readonly<&web::ProgressEvent::LengthComputable>("lengthComputable"),
        Readonly<&web::ProgressEvent::Loaded>("loaded"),
        Readonly<&web::ProgressEvent::Total>("total"),
    }},
    {"XMLHttpRequestEventTarget", "EventTarget", kParentClass, {
        Exposed(kWindowAndWorkers),
        EventHandler("onloadstart"),
        EventHandler("onprogress"),
        EventHandler("onabort"),
        EventHandler("onerror"),
        EventHandler("onload"),
        EventHandler("ontimeout"),
        EventHandler("onloadend"),
    }},
    {"XMLHttpRequestUpload", "XMLHttpRequestEventTarget", kClass<web::XhrUpload>, {Exposed(kWindowAndWorkers)}},
    {"XMLHttpRequest", "XMLHttpRequestEventTarget", kClass<Xhr>, {
        Exposed(kWindowAndWorkers),
        Constructor<New<Xhr, web::ScriptRealm&>>(),
        Constant("UNSENT", Xhr::kUnsent),
        Constant("OPENED", Xhr::kOpened),
        Constant("HEADERS_RECEIVED", Xhr::kHeadersReceived),
        Constant("LOADING", Xhr::kLoading),
        Constant("DONE", Xhr::kDone),
        EventHandler("onreadystatechange"),
        Readonly<&Xhr::ReadyState>("readyState"),
        Overloaded<&Xhr::Open, &Xhr::OpenWithOptions>("open"),
        Method<&Xhr::SetRequestHeader>("setRequestHeader"),
        Attribute<&Xhr::Timeout, &Xhr::SetTimeout>("timeout"),
        Attribute<&Xhr::WithCredentials, &Xhr::SetWithCredentials>("withCredentials"),
        Readonly<&Xhr::Upload>("upload"),
        Method<&Xhr::Send>("send"),
        Method<&Xhr::Abort>("abort"),
        Readonly<&Xhr::ResponseUrl>("responseURL"),
        Readonly<&Xhr::Status>("status"),
        Readonly<&Xhr::StatusText>("statusText"),
        Method<&Xhr::GetResponseHeader>("getResponseHeader"),
        Method<&Xhr::GetAllResponseHeaders>("getAllResponseHeaders"),
        Method<&Xhr::OverrideMimeType>("overrideMimeType"),
        Attribute<&Xhr::ResponseType, &Xhr::SetResponseType>("responseType"),
        Readonly<&Xhr::GetResponse>("response"),
        Readonly<&Xhr::ResponseText>("responseText"),
        Readonly<&Xhr::ResponseXml>("responseXML"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable XhrInterfaces() { return kXhrInterfaces; }

}  // namespace bulkhead::bindings
