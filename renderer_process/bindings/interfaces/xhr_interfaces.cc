#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/web/events/progress_event.h"
#include "renderer_process/web/streaming/event_source.h"
#include "renderer_process/web/streaming/web_socket.h"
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

bool FromV8(CallSite& site, Value value, web::CloseEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("code", out.code)
      .Read("reason", out.reason)
      .Read("wasClean", out.was_clean)
      .Ok();
}

bool FromV8(CallSite& site, Value value, web::WebSocket::Protocols& out) {
  return value->IsObject() ? FromV8(site, value, out.names) : FromV8(site, value, out.names.emplace_back());
}

bool FromV8(CallSite& site, Value value, web::EventSourceInit& out) {
  return Dictionary(site, value).Read("withCredentials", out.with_credentials).Ok();
}

namespace {

using Xhr = web::XmlHttpRequest;

// A worker has no documents.
void AddResponseXml(TemplateBuilder& builder) {
  if (builder.IsForWindows()) builder.Add(Readonly<&Xhr::ResponseXml>("responseXML"));
}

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
        Special(AddResponseXml),
    }},
    {"EventSource", "EventTarget", kClass<web::EventSource>, {
        Exposed(kWindowAndWorkers),
        Constructor<web::EventSource::Create>(),
        Constant("CONNECTING", web::EventSource::kConnecting),
        Constant("OPEN", web::EventSource::kOpen),
        Constant("CLOSED", web::EventSource::kClosed),
        Readonly<&web::EventSource::Href>("url"),
        Readonly<&web::EventSource::WithCredentials>("withCredentials"),
        Readonly<&web::EventSource::ReadyState>("readyState"),
        EventHandler("onopen"),
        EventHandler("onmessage"),
        EventHandler("onerror"),
        Method<&web::EventSource::Close>("close"),
    }},
    {"WebSocket", "EventTarget", kClass<web::WebSocket>, {
        Exposed(kWindowAndWorkers),
        Constructor<web::WebSocket::Create>(),
        Constant("CONNECTING", web::WebSocket::kConnecting),
        Constant("OPEN", web::WebSocket::kOpen),
        Constant("CLOSING", web::WebSocket::kClosing),
        Constant("CLOSED", web::WebSocket::kClosed),
        Readonly<&web::WebSocket::Href>("url"),
        Readonly<&web::WebSocket::ReadyState>("readyState"),
        Readonly<&web::WebSocket::BufferedAmount>("bufferedAmount"),
        Readonly<&web::WebSocket::Extensions>("extensions"),
        Readonly<&web::WebSocket::Protocol>("protocol"),
        Attribute<&web::WebSocket::BinaryType, &web::WebSocket::SetBinaryType>("binaryType"),
        EventHandler("onopen"),
        EventHandler("onmessage"),
        EventHandler("onerror"),
        EventHandler("onclose"),
        Method<&web::WebSocket::Send>("send"),
        Method<&web::WebSocket::Close>("close"),
    }},
    {"CloseEvent", "Event", kClass<web::CloseEvent>, {
        Exposed(kWindowAndWorkers),
        EventConstructor<web::CloseEvent, web::CloseEventInit>(),
        Readonly<&web::CloseEvent::WasClean>("wasClean"),
        Readonly<&web::CloseEvent::Code>("code"),
        Readonly<&web::CloseEvent::Reason>("reason"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable XhrInterfaces() { return kXhrInterfaces; }

}  // namespace bulkhead::bindings
