#include "renderer_process/bindings/phone_members.h"

#include <v8-function.h>

#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/html/event_handler_names.h"
#include "renderer_process/web/navigator.h"
#include "renderer_process/web/screen.h"

namespace bulkhead::bindings {
namespace {

// https://compat.spec.whatwg.org/#windoworientation-interface
int32_t WindowOrientation(web::Window& window) {
  const auto angle = static_cast<int32_t>(window.GetScreen().Facts().angle);
  return angle > 180 ? angle - 360 : angle;
}

void AddAccessor(Realm& realm, v8::Local<v8::Context> context, std::string_view interface_name,
                 const MemberSpec& member) {
  IsolateData& data = IsolateData::From(realm.Isolate());
  const RegisteredInterface& interface = InterfaceRegistry::Get().Named(interface_name);
  Value holder = context->Global();
  if (interface_name != "Window" &&
      !realm.InterfaceObject(interface)->Get(context, data.Name("prototype")).ToLocal(&holder))
    return;
  const auto function = [&, id = data.RegisterMember(*interface.spec, member)](v8::FunctionCallback callback) {
    if (!callback) return v8::Local<v8::Function>();
    const auto made = v8::FunctionTemplate::New(realm.Isolate(), callback, id,
                                                v8::Signature::New(realm.Isolate(), data.Template(interface)));
    made->SetAcceptAnyReceiver(false);
    return made->GetFunction(context).FromMaybe(v8::Local<v8::Function>());
  };
  holder.As<v8::Object>()->SetAccessorProperty(data.Name(member.name), function(member.call), function(member.set));
}

}  // namespace

void AddPhoneMembers(Realm& realm, v8::Local<v8::Context> context) {
  auto& window = static_cast<web::Window&>(realm.Global());
  if (window.GetScreen().Facts().is_mobile) {
    AddAccessor(realm, context, "Window", Readonly<WindowOrientation>("orientation"));
    AddAccessor(realm, context, "Window", EventHandler("onorientationchange"));
  }
  if (window.GetNavigator().MaxTouchPoints() == 0) return;
  for (const char* interface : {"Window", "Document", "HTMLElement", "SVGElement"}) {
    for (const char* name : html::kTouchEventHandlers) AddAccessor(realm, context, interface, EventHandler(name));
  }
}

}  // namespace bulkhead::bindings
