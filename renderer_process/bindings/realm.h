#pragma once

#include <v8-context.h>
#include <v8-traced-handle.h>

#include <vector>

#include "renderer_process/bindings/interface_registry.h"
#include "renderer_process/bindings/world.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::bindings {

class ScriptObserver;

// One global object in one world: a V8 context, with its own copy of each interface that its scripts have touched.
class Realm final : public web::ScriptRealm {
 public:
  // Makes the realm if there is none. Its context waits until Context() is first called.
  static Realm& For(web::GlobalScope& global, WorldId world);
  static Realm& From(v8::Local<v8::Context> context) {
    return *static_cast<Realm*>(context->GetAlignedPointerFromEmbedderData(kSlot, v8::kEmbedderDataTypeTagDefault));
  }
  static Realm& Current(v8::Isolate* isolate) { return From(isolate->GetCurrentContext()); }
  // The one in which a callback runs and its exceptions are reported, whoever has been given it.
  static Realm& OfCallback(v8::Isolate* isolate, v8::Local<v8::Object> callback);

  Realm(web::GlobalScope& global, WorldId world);
  void Trace(Visitor* visitor) const override;

  v8::Isolate* Isolate() const { return isolate_; }
  v8::Local<v8::Context> Context() { return context_.IsEmpty() ? CreateContext() : context_.Get(isolate_); }
  WorldId GetWorldId() const { return world_id_; }
  IsolatedWorld* World() const { return world_.Get(); }
  // Its callbacks no longer run.
  bool IsDetached() const;
  // For modules/ to keep its map in.
  Member<GcObject>& Modules() { return modules_; }
  // All the worlds of a global share one, which may be null.
  ScriptObserver* Observer() const { return For(Global(), WorldId::kMain).observer_; }
  void SetObserver(ScriptObserver* observer) const { For(Global(), WorldId::kMain).observer_ = observer; }

  // Reads the attributes that are kCached again.
  void RefreshCachedAttributes();
  // Its window has set document.domain, so V8 must ask about each access from now on. See cross_origin.h.
  void DropSecurityToken();

  // These are empty if script is being terminated, or its stack is full.
  v8::Local<v8::Object> InterfaceObject(const RegisteredInterface& interface);
  v8::Local<v8::Object> NewInstance(const RegisteredInterface& interface);

  web::Promise& NewPromise() override;
  web::Promise& ToPromise(ScriptValue& value) override;
  ScriptValue& Undefined() override;
  ScriptValue& Null() override;
  ScriptValue& NewIteratorResult(ScriptValue& value, bool done) override;
  ScriptValue& NewArray(std::span<ScriptValue* const> items) override;
  ScriptValue& NewValue(ScriptObject& object) override;
  ScriptValue& NewValue(const DomString& text) override;
  ScriptValue& NewError(const DomError& error) override;
  ScriptValue& NewArrayBuffer(std::string bytes) override;
  ScriptValue& NewUint8Array(std::string bytes) override;
  web::Completion ParseJson(const DomString& text) override;
  web::Completion Call(ScriptValue& function, ScriptValue* this_value,
                       std::initializer_list<ScriptValue*> arguments) override;
  std::expected<double, ScriptValue*> ToNumber(ScriptValue& value) override;
  std::expected<DomString, ScriptValue*> ToString(ScriptValue& value) override;
  std::optional<web::BufferView> ViewOf(ScriptValue& value) override;
  ScriptValue& Subview(ScriptValue& view, size_t skip, size_t size, bool as_bytes) override;
  ScriptValue* TransferView(ScriptValue& view) override;
  void DidAllocate(size_t bytes) override;
  void Throw(ScriptValue& value) override;
  web::SerializedValue* Serialize(ScriptValue& value, ScriptValue* transfer) override;
  ScriptValue* Deserialize(web::SerializedValue& value) override;
  std::string SerializePrimitive(ScriptValue& primitive) override;

 private:
  // In the context's embedder data. The debugger has slot 0.
  static constexpr int kSlot = 1;

  v8::Local<v8::Context> CreateContext();
  ScriptValue& HoldOrUndefined(v8::Local<v8::Value> value);

  v8::Isolate* isolate_;
  WorldId world_id_;
  Member<IsolatedWorld> world_;
  Member<GcObject> modules_;
  ScriptObserver* observer_ = nullptr;
  v8::TracedReference<v8::Context> context_;
  // By interface, an instance to copy, which is several times as quick as asking the template.
  std::vector<v8::TracedReference<v8::Object>> blank_instances_;
  std::vector<bool> has_interface_object_;
};

}  // namespace bulkhead::bindings
