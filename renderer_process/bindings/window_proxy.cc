#include "renderer_process/bindings/window_proxy.h"

#include <v8-context.h>

#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {
namespace {

// `old_proxy` may be empty.
v8::Local<v8::Object> MakeRemoteProxy(IsolateData& data, web::BrowsingContext& frame, WorldId world,
                                      v8::Local<v8::Object> old_proxy) {
  v8::Local<v8::Object> proxy;
  const v8::Local<v8::ObjectTemplate> shape = data.Template(data.InterfaceOf(frame))->InstanceTemplate();
  if (!v8::Context::NewRemoteContext(data.Isolate(), shape, old_proxy).ToLocal(&proxy)) return {};
  v8::Object::WrapGlobal(data.Isolate(), proxy, &frame, kWrapperTag);
  WrapperSlotOf(frame, data.GetWorld(world)).Reset(data.Isolate(), proxy);
  return proxy;
}

web::Window& WindowOfContext(v8::Local<v8::Context> context) {
  return static_cast<web::Window&>(Realm::From(context).Global());
}

}  // namespace

v8::Local<v8::Object> MakeWindowProxy(web::BrowsingContext& frame, WorldId world) {
  if (web::Window* window = frame.LocalWindow()) return Realm::For(*window, world).Context()->Global();
  return MakeRemoteProxy(IsolateData::Current(), frame, world, {});
}

void ReplaceWindow(web::BrowsingContext& frame, web::Window* window, bool may_be_held) {
  IsolateData& data = IsolateData::Current();
  const v8::HandleScope handles(data.Isolate());
  web::Window* old_window = frame.LocalWindow();
  std::vector<WorldId> held;
  for (const WorldId world : data.Worlds()) {
    v8::TracedReference<v8::Object>& slot = WrapperSlotOf(frame, data.GetWorld(world));
    if (!may_be_held) slot.Reset();
    if (slot.IsEmpty()) continue;
    held.push_back(world);
    if (old_window) Realm::For(*old_window, world).Context()->DetachGlobal();
  }
  frame.SetLocalWindow(window);
  for (const WorldId world : held) {
    if (window) {
      Realm::For(*window, world).Context();
    } else if (old_window) {
      MakeRemoteProxy(data, frame, world, WrapperSlotOf(frame, data.GetWorld(world)).Get(data.Isolate()));
    }
  }
}

void DidReplaceDocument(web::Window& window) {
  for (web::ScriptRealm* realm : window.Realms()) static_cast<Realm*>(realm)->RefreshCachedAttributes();
}

web::Window& IncumbentWindow() { return WindowOfContext(v8::Isolate::GetCurrent()->GetIncumbentContext()); }

web::Window& EntryWindow() { return WindowOfContext(v8::Isolate::GetCurrent()->GetEnteredOrMicrotaskContext()); }

}  // namespace bulkhead::bindings
