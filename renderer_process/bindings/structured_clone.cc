#include "renderer_process/bindings/structured_clone.h"

#include <v8-array-buffer.h>
#include <v8-value-serializer.h>
#include <v8-wasm.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <vector>

#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/layout/dom_rect.h"
#include "renderer_process/web/dom_exception.h"
#include "renderer_process/web/fetch/blob.h"
#include "renderer_process/web/messaging/message_port.h"

namespace bulkhead::bindings {
namespace {

class V8SerializedValue final : public web::SerializedValue {
 public:
  void Trace(Visitor* visitor) const override {
    SerializedValue::Trace(visitor);
    visitor->Trace(primitive);
    TraceAll(visitor, objects);
  }

  // A primitive cannot change and belongs to no realm, so it travels as it is.
  Member<ScriptValue> primitive;
  std::unique_ptr<uint8_t, decltype(&std::free)> bytes{nullptr, std::free};
  size_t size = 0;
  std::vector<std::shared_ptr<v8::BackingStore>> buffers;
  std::vector<v8::CompiledWasmModule> modules;
  // What the web's objects become: the transferred ports first, and then the copies.
  std::vector<Member<ScriptObject>> objects;
};

struct TransferList {
  std::vector<v8::Local<v8::ArrayBuffer>> buffers;
  std::vector<web::MessagePort*> ports;
};

bool ThrowDataCloneError(Realm& realm, std::string_view message) {
  realm.Throw(realm.NewError({DomError::kDataClone, message}));
  return false;
}

bool AddTransferable(Realm& realm, Value item, TransferList& list) {
  if (!item->IsObject()) return CallSite(realm.Isolate()).ThrowNotOfType("object");
  if (item->IsArrayBuffer()) {
    const v8::Local<v8::ArrayBuffer> buffer = item.As<v8::ArrayBuffer>();
    if (buffer->WasDetached() || !buffer->IsDetachable() || std::ranges::contains(list.buffers, buffer)) {
      return ThrowDataCloneError(realm, "An ArrayBuffer is detached, or listed twice, or cannot be detached.");
    }
    list.buffers.push_back(buffer);
    return true;
  }
  auto* port = TryUnwrapAs<web::MessagePort>(realm.Isolate(), item);
  if (!port) return ThrowDataCloneError(realm, "A value in the transfer list does not have a transferable type.");
  if (!port->CanBeTransferred() || std::ranges::contains(list.ports, port)) {
    return ThrowDataCloneError(realm, "A MessagePort is closed, transferred, listed twice, or is the sender.");
  }
  list.ports.push_back(port);
  return true;
}

bool ReadTransferList(Realm& realm, Value transfer, TransferList& list) {
  CallSite site(realm.Isolate());
  std::vector<Value> items;
  if (!(IsSequence(site, transfer) ? FromV8(site, transfer, items)
                                   : Dictionary(site, transfer).Read("transfer", items).Ok())) {
    return false;
  }
  return std::ranges::all_of(items, [&](Value item) { return AddTransferable(realm, item, list); });
}

// Null if the object is not [Serializable].
ScriptObject* CopySerializable(v8::Isolate* isolate, v8::Local<v8::Object> wrapper) {
  if (const auto* blob = TryUnwrapAs<web::Blob>(isolate, wrapper)) return &blob->Copy();
  if (const auto* exception = TryUnwrapAs<web::DomException>(isolate, wrapper)) {
    return Make<web::DomException>(exception->Message(), exception->Name());
  }
  if (const auto* rect = TryUnwrapAs<layout::DomRect>(isolate, wrapper)) {
    return Make<layout::DomRect>(rect->X(), rect->Y(), rect->Width(), rect->Height());
  }
  if (const auto* rect = TryUnwrapAs<layout::DomRectReadOnly>(isolate, wrapper)) {
    return Make<layout::DomRectReadOnly>(rect->X(), rect->Y(), rect->Width(), rect->Height());
  }
  return nullptr;
}

class ValueWriter final : public v8::ValueSerializer::Delegate {
 public:
  ValueWriter(Realm& realm, const TransferList& list, V8SerializedValue& out)
      : realm_(realm), list_(list), out_(out), serializer_(realm.Isolate(), this) {}

  bool Write(Value value) {
    out_.objects.resize(list_.ports.size());
    for (uint32_t id = 0; id < list_.buffers.size(); ++id) serializer_.TransferArrayBuffer(id, list_.buffers[id]);
    serializer_.WriteHeader();
    if (serializer_.WriteValue(realm_.Context(), value).IsNothing()) return false;
    const auto [bytes, size] = serializer_.Release();
    out_.bytes.reset(bytes);
    out_.size = size;
    realm_.DidAllocate(size);
    return true;
  }

 private:
  void ThrowDataCloneError(v8::Local<v8::String> message) override {
    bindings::ThrowDataCloneError(realm_, ToUtf8(realm_.Isolate(), message));
  }

  v8::Maybe<uint32_t> GetSharedArrayBufferId(v8::Isolate*, v8::Local<v8::SharedArrayBuffer>) override {
    bindings::ThrowDataCloneError(realm_, "A SharedArrayBuffer could not be cloned.");
    return v8::Nothing<uint32_t>();
  }

  v8::Maybe<uint32_t> GetWasmModuleTransferId(v8::Isolate*, v8::Local<v8::WasmModuleObject> module) override {
    out_.modules.push_back(module->GetCompiledModule());
    return v8::Just<uint32_t>(out_.modules.size() - 1);
  }

  // Left to itself, V8 would take a wrapper for a plain object.
  bool HasCustomHostObject(v8::Isolate*) override { return true; }
  v8::Maybe<bool> IsHostObject(v8::Isolate* isolate, v8::Local<v8::Object> object) override {
    return v8::Just(TryUnwrap(isolate, object) != nullptr);
  }

  v8::Maybe<bool> WriteHostObject(v8::Isolate* isolate, v8::Local<v8::Object> wrapper) override {
    const auto port = std::ranges::find(list_.ports, TryUnwrapAs<web::MessagePort>(isolate, wrapper));
    if (port != list_.ports.end()) {
      serializer_.WriteUint32(port - list_.ports.begin());
    } else if (ScriptObject* copy = CopySerializable(isolate, wrapper)) {
      serializer_.WriteUint32(out_.objects.size());
      out_.objects.emplace_back(copy);
    } else {
      bindings::ThrowDataCloneError(realm_, ToUtf8(isolate, wrapper->GetConstructorName()) + " could not be cloned.");
      return v8::Nothing<bool>();
    }
    return v8::Just(true);
  }

  Realm& realm_;
  const TransferList& list_;
  V8SerializedValue& out_;
  v8::ValueSerializer serializer_;
};

class ValueReader final : public v8::ValueDeserializer::Delegate {
 public:
  ValueReader(v8::Isolate* isolate, V8SerializedValue& in)
      : in_(in), deserializer_(isolate, in.bytes.get(), in.size, this) {
    for (uint32_t id = 0; id < in.buffers.size(); ++id) {
      deserializer_.TransferArrayBuffer(id, v8::ArrayBuffer::New(isolate, std::move(in.buffers[id])));
    }
  }

  v8::MaybeLocal<v8::Value> Read(v8::Local<v8::Context> context) {
    if (deserializer_.ReadHeader(context).IsNothing()) return {};
    return deserializer_.ReadValue(context);
  }

 private:
  v8::MaybeLocal<v8::WasmModuleObject> GetWasmModuleFromId(v8::Isolate* isolate, uint32_t id) override {
    return v8::WasmModuleObject::FromCompiledModule(isolate, in_.modules[id]);
  }

  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate* isolate) override {
    uint32_t index = 0;
    if (!deserializer_.ReadUint32(&index)) return {};
    return Wrap(isolate, *in_.objects[index]);
  }

  V8SerializedValue& in_;
  v8::ValueDeserializer deserializer_;
};

}  // namespace

web::SerializedValue* SerializeWithTransfer(Realm& realm, ScriptValue& value, ScriptValue* transfer) {
  v8::Isolate* isolate = realm.Isolate();
  TransferList list;
  if (transfer && !ReadTransferList(realm, Open(isolate, *transfer), list)) return nullptr;

  auto* serialized = Make<V8SerializedValue>();
  const Value held = Open(isolate, value);
  if (!held->IsObject() && !held->IsSymbol()) {
    serialized->primitive = &value;
  } else if (!ValueWriter(realm, list, *serialized).Write(held)) {
    return nullptr;
  }

  // 5. Only now, when the value is known to be good, does the sender lose what it transfers.
  for (const v8::Local<v8::ArrayBuffer> buffer : list.buffers) {
    serialized->buffers.push_back(buffer->GetBackingStore());
    if (buffer->Detach({}).IsNothing()) return nullptr;
  }
  for (size_t index = 0; index < list.ports.size(); ++index) {
    web::MessagePort& heir = list.ports[index]->Transfer();
    serialized->Ports().emplace_back(&heir);
    if (!serialized->primitive) serialized->objects[index] = &heir;
  }
  return serialized;
}

ScriptValue* DeserializeWithTransfer(Realm& realm, web::SerializedValue& serialized) {
  auto& in = static_cast<V8SerializedValue&>(serialized);
  if (in.primitive) return in.primitive;
  const RealmScope scope(realm);
  Value value;
  return ValueReader(realm.Isolate(), in).Read(scope.Context()).ToLocal(&value) ? &Hold(realm.Isolate(), value)
                                                                                : nullptr;
}

Value CloneOrNull(Realm& realm, Value value) {
  const v8::TryCatch ignored(realm.Isolate());
  web::SerializedValue* serialized = SerializeWithTransfer(realm, Hold(realm.Isolate(), value), nullptr);
  const ScriptValue* copy = serialized ? DeserializeWithTransfer(realm, *serialized) : nullptr;
  return copy ? Open(realm.Isolate(), *copy) : Value(v8::Null(realm.Isolate()));
}

}  // namespace bulkhead::bindings
