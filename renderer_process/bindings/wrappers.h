// A wrapper is the JavaScript object that stands for a ScriptObject in one world. Each keeps the other alive, and both
// are on heaps that V8 collects together.
#pragma once

#include <v8-object.h>

#include "renderer_process/bindings/interface.h"
#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {
class BrowsingContext;
}

namespace bulkhead::bindings {

inline constexpr v8::CppHeapPointerTag kWrapperTag = v8::CppHeapPointerTag::kDefaultTag;

// The object behind what is known to be a wrapper, such as a receiver that V8 has checked.
template <typename T = ScriptObject>
T& Unwrap(v8::Isolate* isolate, v8::Local<v8::Object> wrapper) {
  return *static_cast<T*>(v8::Object::Unwrap<kWrapperTag, v8::Object::Wrappable>(isolate, wrapper));
}

// Null if the value is no wrapper, or is not of that class.
ScriptObject* TryUnwrap(v8::Isolate* isolate, v8::Local<v8::Value> value);
ScriptObject* TryUnwrap(v8::Isolate* isolate, v8::Local<v8::Value> value, ClassId class_id);
template <typename T>
T* TryUnwrapAs(v8::Isolate* isolate, v8::Local<v8::Value> value) {
  return static_cast<T*>(TryUnwrap(isolate, value, kClass<T>));
}

// Where the object's wrapper is kept. `world` is null for the main one.
inline v8::TracedReference<v8::Object>& WrapperSlotOf(ScriptObject& object, IsolatedWorld* world) {
  return world ? world->WrapperOf(object) : object.MainWorldWrapper();
}

// The object's wrapper in the current world. If there is none, a node's is made in the realm of its own window, and
// any other in the current realm.
v8::Local<v8::Object> Wrap(v8::Isolate* isolate, ScriptObject& object);

// For a frame that has none in that world yet. See window_proxy.h.
v8::Local<v8::Object> MakeWindowProxy(web::BrowsingContext& frame, WorldId world);

// Makes `wrapper`, which a constructor was given as `this`, the wrapper of the new `object`.
void Associate(v8::Isolate* isolate, v8::Local<v8::Object> wrapper, ScriptObject& object);

// Has V8 drop, in its quick collections of young objects, the wrappers that script has neither kept nor changed.
void DropUnusedWrappersEarly(v8::Isolate* isolate);

}  // namespace bulkhead::bindings
