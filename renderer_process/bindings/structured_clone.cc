#include "renderer_process/bindings/structured_clone.h"

#include <v8-array-buffer.h>
#include <v8-value-serializer.h>
#include <v8-wasm.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/serializable_objects.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/canvas/image_bitmap.h"
#include "renderer_process/web/messaging/message_port.h"

namespace bulkhead::bindings {
namespace {

struct TransferList {
  std::vector<v8::Local<v8::ArrayBuffer>> buffers;
  std::vector<web::MessagePort*> ports;
  std::unordered_set<canvas::ImageBitmap*> bitmaps;  // These are copied, and then closed.
  std::unordered_map<const web::MessagePort*, uint32_t> port_indexes;
  std::unordered_multimap<int, v8::Local<v8::ArrayBuffer>> buffers_by_hash;
};

bool ThrowDataCloneError(Realm& realm, std::string_view message) {
  realm.Throw(realm.NewError({DomError::kDataClone, message}));
  return false;
}

bool AddTransferable(Realm& realm, Value item, TransferList& list) {
  if (!item->IsObject()) return CallSite(realm.Isolate()).ThrowNotOfType("object");
  if (item->IsArrayBuffer()) {
    const v8::Local<v8::ArrayBuffer> buffer = item.As<v8::ArrayBuffer>();
    const auto [first, last] = list.buffers_by_hash.equal_range(buffer->GetIdentityHash());
    const bool is_listed = std::any_of(first, last, [&](const auto& entry) { return entry.second == buffer; });
    if (buffer->WasDetached() || !buffer->IsDetachable() || is_listed) {
      return ThrowDataCloneError(realm, "An ArrayBuffer is detached, or listed twice, or cannot be detached.");
    }
    list.buffers.push_back(buffer);
    list.buffers_by_hash.emplace(buffer->GetIdentityHash(), buffer);
    return true;
  }
  if (auto* bitmap = TryUnwrapAs<canvas::ImageBitmap>(realm.Isolate(), item)) {
    return (!bitmap->IsClosed() && list.bitmaps.insert(bitmap).second) ||
           ThrowDataCloneError(realm, "An ImageBitmap is closed, or listed twice.");
  }
  auto* port = TryUnwrapAs<web::MessagePort>(realm.Isolate(), item);
  if (!port) return ThrowDataCloneError(realm, "A value in the transfer list does not have a transferable type.");
  if (!port->CanBeTransferred() || !list.port_indexes.emplace(port, list.ports.size()).second) {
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

class ValueWriter final : public v8::ValueSerializer::Delegate {
 public:
  ValueWriter(Realm& realm, const TransferList& list, web::Message& out)
      : realm_(realm), list_(list), out_(out), serializer_(realm.Isolate(), this) {}

  bool Write(Value value) {
    for (uint32_t id = 0; id < list_.buffers.size(); ++id) serializer_.TransferArrayBuffer(id, list_.buffers[id]);
    serializer_.WriteHeader();
    if (serializer_.WriteValue(realm_.Context(), value).IsNothing()) return false;
    const auto [bytes, size] = serializer_.Release();
    out_.value.assign(reinterpret_cast<const char*>(bytes), size);
    std::free(bytes);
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
    out_.wasm_modules.push_back(std::make_shared<v8::CompiledWasmModule>(module->GetCompiledModule()));
    return v8::Just<uint32_t>(out_.wasm_modules.size() - 1);
  }

  // Left to itself, V8 would take a wrapper for a plain object.
  bool HasCustomHostObject(v8::Isolate*) override { return true; }
  v8::Maybe<bool> IsHostObject(v8::Isolate* isolate, v8::Local<v8::Object> object) override {
    return v8::Just(TryUnwrap(isolate, object) != nullptr);
  }

  v8::Maybe<bool> WriteHostObject(v8::Isolate* isolate, v8::Local<v8::Object> wrapper) override {
    const auto port = list_.port_indexes.find(TryUnwrapAs<web::MessagePort>(isolate, wrapper));
    const bool is_transferred = port != list_.port_indexes.end();
    // A transferred port is written as its index. The index after the last stands for a copy, which follows.
    serializer_.WriteUint32(is_transferred ? port->second : list_.ports.size());
    if (!is_transferred && !WriteSerializable(isolate, wrapper, serializer_, out_)) {
      bindings::ThrowDataCloneError(realm_, ToUtf8(isolate, wrapper->GetConstructorName()) + " could not be cloned.");
      return v8::Nothing<bool>();
    }
    return v8::Just(true);
  }

  Realm& realm_;
  const TransferList& list_;
  web::Message& out_;
  v8::ValueSerializer serializer_;
};

v8::Local<v8::ArrayBuffer> AdoptBuffer(v8::Isolate* isolate, web::TransferredBuffer buffer) {
  if (buffer.owner_is_backing_store) {
    return v8::ArrayBuffer::New(isolate, std::static_pointer_cast<v8::BackingStore>(std::move(buffer.owner)));
  }
  const auto release = [](void*, size_t, void* owner) { delete static_cast<std::shared_ptr<void>*>(owner); };
  return v8::ArrayBuffer::New(isolate,
                              v8::ArrayBuffer::NewBackingStore(buffer.bytes.data(), buffer.bytes.size(), release,
                                                               new std::shared_ptr(std::move(buffer.owner))));
}

// The bytes may be from a lying process, so each index is checked.
class ValueReader final : public v8::ValueDeserializer::Delegate {
 public:
  ValueReader(v8::Isolate* isolate, web::SerializedValue& serialized)
      : ports_(serialized.Ports()),
        in_(serialized.Contents()),
        deserializer_(isolate, reinterpret_cast<const uint8_t*>(in_.value.data()), in_.value.size(), this) {
    uint32_t id = 0;
    for (web::TransferredBuffer& buffer : std::exchange(in_.buffers, {})) {
      deserializer_.TransferArrayBuffer(id++, AdoptBuffer(isolate, std::move(buffer)));
    }
  }

  v8::MaybeLocal<v8::Value> Read(v8::Local<v8::Context> context) {
    if (deserializer_.ReadHeader(context).IsNothing()) return {};
    return deserializer_.ReadValue(context);
  }

 private:
  v8::MaybeLocal<v8::WasmModuleObject> GetWasmModuleFromId(v8::Isolate* isolate, uint32_t id) override {
    if (id >= in_.wasm_modules.size()) return Delegate::GetWasmModuleFromId(isolate, id);
    return v8::WasmModuleObject::FromCompiledModule(isolate,
                                                    *static_cast<v8::CompiledWasmModule*>(in_.wasm_modules[id].get()));
  }

  v8::MaybeLocal<v8::Object> ReadHostObject(v8::Isolate* isolate) override {
    uint32_t index = 0;
    if (!deserializer_.ReadUint32(&index)) return Delegate::ReadHostObject(isolate);
    ScriptObject* object = index < ports_.size() ? ports_[index].Get() : ReadSerializable(isolate, deserializer_, in_);
    return object ? Wrap(isolate, *object) : Delegate::ReadHostObject(isolate);
  }

  const std::vector<Member<web::MessagePort>>& ports_;
  web::Message& in_;
  v8::ValueDeserializer deserializer_;
};

}  // namespace

web::SerializedValue* SerializeWithTransfer(Realm& realm, ScriptValue& value, ScriptValue* transfer) {
  const RealmScope scope(realm);
  v8::Isolate* isolate = realm.Isolate();
  TransferList list;
  if (transfer && !ReadTransferList(realm, Open(isolate, *transfer), list)) return nullptr;

  const Value held = Open(isolate, value);
  const bool is_primitive = !held->IsObject() && !held->IsSymbol();
  auto* serialized = is_primitive ? Make<web::SerializedValue>(realm, value) : Make<web::SerializedValue>();
  if (!is_primitive && !ValueWriter(realm, list, serialized->Contents()).Write(held)) return nullptr;
  // A getter that ran meanwhile may have transferred one.
  if (std::ranges::any_of(list.buffers, [](v8::Local<v8::ArrayBuffer> buffer) { return buffer->WasDetached(); })) {
    ThrowDataCloneError(realm, "An ArrayBuffer is detached.");
    return nullptr;
  }

  // 5. Only now, when the value is known to be good, does the sender lose what it transfers.
  for (const v8::Local<v8::ArrayBuffer> buffer : list.buffers) {
    serialized->Contents().buffers.push_back(
        {{static_cast<char*>(buffer->Data()), buffer->ByteLength()}, buffer->GetBackingStore(), true});
    if (buffer->Detach({}).IsNothing()) return nullptr;
  }
  for (canvas::ImageBitmap* bitmap : list.bitmaps) bitmap->Close();
  for (web::MessagePort* port : list.ports) {
    web::MessagePort& heir = port->Transfer();
    serialized->Ports().emplace_back(&heir);
  }
  return serialized;
}

ScriptValue* DeserializeWithTransfer(Realm& realm, web::SerializedValue& serialized) {
  if (serialized.Primitive()) return serialized.Primitive();
  const RealmScope scope(realm);
  const v8::TryCatch ignored(realm.Isolate());
  Value value;
  return ValueReader(realm.Isolate(), serialized).Read(scope.Context()).ToLocal(&value) ? &Hold(realm.Isolate(), value)
                                                                                        : nullptr;
}

std::string SerializeAlone(Realm& realm, ScriptValue& primitive) {
  const RealmScope scope(realm);
  web::Message message;
  ValueWriter(realm, {}, message).Write(Open(realm.Isolate(), primitive));
  return std::move(message.value);
}

Value CloneOrNull(Realm& realm, Value value) {
  const v8::TryCatch ignored(realm.Isolate());
  web::SerializedValue* serialized = SerializeWithTransfer(realm, Hold(realm.Isolate(), value), nullptr);
  const ScriptValue* copy = serialized ? DeserializeWithTransfer(realm, *serialized) : nullptr;
  return copy ? Open(realm.Isolate(), *copy) : Value(v8::Null(realm.Isolate()));
}

}  // namespace bulkhead::bindings
