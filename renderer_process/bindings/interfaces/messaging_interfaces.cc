#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/web/messaging/broadcast_channel.h"
#include "renderer_process/web/messaging/message_event.h"
#include "renderer_process/web/messaging/message_port.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::MessageEventInit& out) {
  return Dictionary(site, value)
      .Inherit<dom::EventInit>(out)
      .Read("data", out.data)
      .Read("lastEventId", out.last_event_id)
      .Read("origin", out.origin)
      .Read("ports", out.ports)
      .Read("source", out.source)
      .Ok();
}

namespace {

using web::MessageEvent;
using web::MessagePort;

// Setting it also starts the port.
constexpr MemberSpec PortMessageHandler() {
  MemberSpec member = EventHandler("onmessage");
  member.set = [](const CallInfo& info) {
    SetEventHandler(info);
    Unwrap<MessagePort>(info.GetIsolate(), info.This()).StartIn(Realm::Current(info.GetIsolate()));
  };
  return member;
}

// It also drops the frozen array that `ports` has given so far.
constexpr MemberSpec InitMessageEvent() {
  MemberSpec member = Method<&MessageEvent::Initialize>("initMessageEvent");
  member.call = [](const CallInfo& info) {
    Method<&MessageEvent::Initialize>("").call(info);
    v8::Isolate* isolate = info.GetIsolate();
    if (isolate->HasPendingException()) return;
    info.This()->DeletePrivate(isolate->GetCurrentContext(),
                               v8::Private::ForApi(isolate, IsolateData::From(isolate).Name("ports")));
  };
  return member;
}

// clang-format off
constexpr Interface kMessagingInterfaces[] = {
    {"MessageEvent", "Event", kClass<MessageEvent>, {
        Exposed(kWindowAndWorkers | kAudioWorklet),
        EventConstructor<MessageEvent, web::MessageEventInit>(),
        Readonly<&MessageEvent::Data>("data"),
        Readonly<&MessageEvent::GetOrigin>("origin"),
        Readonly<&MessageEvent::LastEventId>("lastEventId"),
        Readonly<&MessageEvent::Source>("source"),
        Frozen<&MessageEvent::Ports>("ports"),
        InitMessageEvent(),
    }},
    {"MessagePort", "EventTarget", kClass<MessagePort>, {
        Exposed(kWindowAndWorkers | kAudioWorklet),
        Method<&MessagePort::PostMessage>("postMessage"),
        Method<&MessagePort::StartIn>("start"),
        Method<&MessagePort::Close>("close"),
        PortMessageHandler(),
        EventHandler("onmessageerror"),
    }},
    {"BroadcastChannel", "EventTarget", kClass<web::BroadcastChannel>, {
        Exposed(kWindowAndWorkers),
        Constructor<web::BroadcastChannel::Create>(),
        Readonly<&web::BroadcastChannel::Name>("name"),
        Method<&web::BroadcastChannel::PostMessage>("postMessage"),
        Method<&web::BroadcastChannel::Close>("close"),
        EventHandler("onmessage"),
        EventHandler("onmessageerror"),
    }},
    {"MessageChannel", kNoParent, kClass<web::MessageChannel>, {
        Exposed(kWindowAndWorkers),
        Constructor<New<web::MessageChannel, web::ScriptRealm&>>(),
        Readonly<&web::MessageChannel::Port1>("port1"),
        Readonly<&web::MessageChannel::Port2>("port2"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable MessagingInterfaces() { return kMessagingInterfaces; }

}  // namespace bulkhead::bindings
