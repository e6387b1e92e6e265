#include "renderer_process/bindings/wrappers.h"

#include <v8-embedder-heap.h>

#include "renderer_process/bindings/realm.h"
#include "renderer_process/dom/node.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {
namespace {

using WrapperSlot = v8::TracedReference<v8::Object>;

class WrapperDropper final : public v8::EmbedderRootsHandler {
 public:
  void ResetRoot(const v8::TracedReference<v8::Value>& handle) override {
    auto* wrappable =
        v8::Object::Unwrap<kWrapperTag, v8::Object::Wrappable>(v8::Isolate::GetCurrent(), handle.As<v8::Object>());
    static_cast<ScriptObject*>(wrappable)->MainWorldWrapper().Reset();
  }
};

IsolatedWorld* CurrentWorld(v8::Isolate* isolate) {
  return IsolateData::From(isolate).HasIsolatedWorlds() ? Realm::Current(isolate).World() : nullptr;
}

void Attach(v8::Isolate* isolate, v8::Local<v8::Object> wrapper, ScriptObject& object, IsolatedWorld* world,
            bool droppable) {
  v8::Object::Wrap<kWrapperTag>(isolate, wrapper, &object);
  if (world) return world->WrapperOf(object).Reset(isolate, wrapper);
  WrapperSlot& slot = object.MainWorldWrapper();
  droppable ? slot.Reset(isolate, wrapper, WrapperSlot::IsDroppable()) : slot.Reset(isolate, wrapper);
}

}  // namespace

ScriptObject* TryUnwrap(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  if (!value->IsObject() || !value.As<v8::Object>()->IsApiWrapper()) return nullptr;
  return static_cast<ScriptObject*>(
      v8::Object::Unwrap<kWrapperTag, v8::Object::Wrappable>(isolate, value.As<v8::Object>()));
}

ScriptObject* TryUnwrap(v8::Isolate* isolate, v8::Local<v8::Value> value, ClassId class_id) {
  ScriptObject* object = TryUnwrap(isolate, value);
  return object && IsolateData::From(isolate).InterfaceOf(*object).Implements(class_id) ? object : nullptr;
}

v8::Local<v8::Object> Wrap(v8::Isolate* isolate, ScriptObject& object) {
  IsolatedWorld* world = CurrentWorld(isolate);
  const WrapperSlot& slot = WrapperSlotOf(object, world);
  if (!slot.IsEmpty()) return slot.Get(isolate);

  Realm& realm = Realm::Current(isolate);
  const RegisteredInterface& interface = IsolateData::From(isolate).InterfaceOf(object);
  if (interface.spec->kind == InterfaceKind::kGlobal) {
    return Realm::For(static_cast<web::GlobalScope&>(object), realm.GetWorldId()).Context()->Global();
  }
  if (interface.spec->class_id == kClass<web::BrowsingContext>) {
    return MakeWindowProxy(static_cast<web::BrowsingContext&>(object), realm.GetWorldId());
  }
  web::Window* home = interface.is_node ? web::Window::Of(static_cast<dom::Node&>(object).NodeDocument()) : nullptr;
  Realm& maker = home && home != &realm.Global() ? Realm::For(*home, realm.GetWorldId()) : realm;
  if (&maker != &realm) {
    // A new context wraps its window's document.
    maker.Context();
    if (const WrapperSlot& filled = WrapperSlotOf(object, world); !filled.IsEmpty()) return filled.Get(isolate);
  }
  const v8::Local<v8::Object> wrapper = maker.NewInstance(interface);
  if (wrapper.IsEmpty()) return wrapper;
  // A script that walks a tree is likely to come back, and would then pay for each wrapper again.
  const bool in_tree = interface.is_node && static_cast<dom::Node&>(object).Parent();
  Attach(isolate, wrapper, object, world, /*droppable=*/!in_tree);
  return wrapper;
}

void Associate(v8::Isolate* isolate, v8::Local<v8::Object> wrapper, ScriptObject& object) {
  Attach(isolate, wrapper, object, CurrentWorld(isolate), /*droppable=*/true);
}

void DropUnusedWrappersEarly(v8::Isolate* isolate) {
  static WrapperDropper dropper;
  isolate->SetEmbedderRootsHandler(&dropper);
}

}  // namespace bulkhead::bindings
