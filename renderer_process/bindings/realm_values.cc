// How the folders that know no V8 make, read and call JavaScript values.

#include <v8.h>

#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/structured_clone.h"
#include "renderer_process/bindings/v8_promise.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/web/dom_exception.h"

namespace bulkhead::bindings {
namespace {

v8::Local<v8::ArrayBuffer> AdoptBytes(v8::Isolate* isolate, std::string bytes) {
  auto* owner = new std::string(std::move(bytes));
  const auto release = [](void*, size_t, void* string) { delete static_cast<std::string*>(string); };
  return v8::ArrayBuffer::New(isolate, v8::ArrayBuffer::NewBackingStore(owner->data(), owner->size(), release, owner));
}

struct ViewType {
  bool (v8::Value::*matches)() const;
  size_t element_size;
  Value (*make)(v8::Local<v8::ArrayBuffer> buffer, size_t offset, size_t length);
};

template <typename View>
Value MakeView(v8::Local<v8::ArrayBuffer> buffer, size_t offset, size_t length) {
  return View::New(buffer, offset, length);
}

constexpr ViewType kViewTypes[] = {
    {&v8::Value::IsUint8Array, 1, MakeView<v8::Uint8Array>},
    {&v8::Value::IsInt8Array, 1, MakeView<v8::Int8Array>},
    {&v8::Value::IsUint8ClampedArray, 1, MakeView<v8::Uint8ClampedArray>},
    {&v8::Value::IsInt16Array, 2, MakeView<v8::Int16Array>},
    {&v8::Value::IsUint16Array, 2, MakeView<v8::Uint16Array>},
    {&v8::Value::IsFloat16Array, 2, MakeView<v8::Float16Array>},
    {&v8::Value::IsInt32Array, 4, MakeView<v8::Int32Array>},
    {&v8::Value::IsUint32Array, 4, MakeView<v8::Uint32Array>},
    {&v8::Value::IsFloat32Array, 4, MakeView<v8::Float32Array>},
    {&v8::Value::IsFloat64Array, 8, MakeView<v8::Float64Array>},
    {&v8::Value::IsBigInt64Array, 8, MakeView<v8::BigInt64Array>},
    {&v8::Value::IsBigUint64Array, 8, MakeView<v8::BigUint64Array>},
    {&v8::Value::IsDataView, 1, MakeView<v8::DataView>},
};

const ViewType& TypeOfView(Value view) {
  return *std::ranges::find_if(kViewTypes, [view](const ViewType& type) { return ((*view)->*type.matches)(); });
}

}  // namespace

ScriptValue& Realm::HoldOrUndefined(v8::Local<v8::Value> value) {
  return Hold(isolate_, value.IsEmpty() ? v8::Undefined(isolate_).As<v8::Value>() : value);
}

web::Promise& Realm::NewPromise() { return *Make<V8Promise>(*this); }

ScriptValue& Realm::NewValue(ScriptObject& object) {
  const RealmScope scope(*this);
  return HoldOrUndefined(Wrap(isolate_, object));
}

ScriptValue& Realm::NewValue(const DomString& text) {
  const v8::HandleScope handles(isolate_);
  return Hold(isolate_, NewString(isolate_, text).ToLocalChecked());
}

ScriptValue& Realm::NewError(const DomError& error) {
  const RealmScope scope(*this);
  if (error == DomError::kTypeError || error == DomError::kRangeError) {
    const v8::Local<v8::String> message = NewString(isolate_, error.message).ToLocalChecked();
    return HoldOrUndefined(error == DomError::kTypeError ? v8::Exception::TypeError(message)
                                                         : v8::Exception::RangeError(message));
  }
  const v8::Local<v8::Object> exception = Wrap(isolate_, *Make<web::DomException>(error));
  if (!exception.IsEmpty()) std::ignore = v8::Exception::CaptureStackTrace(scope.Context(), exception);
  return HoldOrUndefined(exception);
}

ScriptValue& Realm::NewArrayBuffer(std::string bytes) {
  const RealmScope scope(*this);
  return Hold(isolate_, AdoptBytes(isolate_, std::move(bytes)));
}

ScriptValue& Realm::NewUint8Array(std::string bytes) {
  const RealmScope scope(*this);
  const size_t size = bytes.size();
  return Hold(isolate_, v8::Uint8Array::New(AdoptBytes(isolate_, std::move(bytes)), 0, size));
}

web::Completion Realm::ParseJson(const DomString& text) {
  const RealmScope scope(*this);
  const v8::TryCatch try_catch(isolate_);
  v8::Local<v8::Value> value;
  if (v8::JSON::Parse(scope.Context(), NewString(isolate_, text).ToLocalChecked()).ToLocal(&value)) {
    return &Hold(isolate_, value);
  }
  return std::unexpected(&HoldOrUndefined(try_catch.Exception()));
}

void Realm::DidAllocate(size_t bytes) { IsolateData::From(isolate_).OffHeap().DidAllocate(bytes); }

void Realm::Throw(ScriptValue& value) {
  // Throwing would cancel a termination.
  if (!isolate_->IsExecutionTerminating()) isolate_->ThrowException(Open(isolate_, value));
}

web::SerializedValue* Realm::Serialize(ScriptValue& value, ScriptValue* transfer) {
  return SerializeWithTransfer(*this, value, transfer);
}

ScriptValue* Realm::Deserialize(web::SerializedValue& value) { return DeserializeWithTransfer(*this, value); }

std::string Realm::SerializePrimitive(ScriptValue& primitive) { return SerializeAlone(*this, primitive); }

web::Promise& Realm::ToPromise(ScriptValue& value) {
  const v8::HandleScope handles(isolate_);
  const Value held = Open(isolate_, value);
  if (held->IsPromise()) return *Make<V8Promise>(*this, held.As<v8::Promise>());
  web::Promise& promise = NewPromise();
  promise.Resolve(value);
  return promise;
}

ScriptValue& Realm::Undefined() { return Hold(isolate_, v8::Undefined(isolate_)); }

ScriptValue& Realm::Null() { return Hold(isolate_, v8::Null(isolate_)); }

ScriptValue& Realm::NewIteratorResult(ScriptValue& value, bool done) {
  const RealmScope scope(*this);
  IsolateData& data = IsolateData::From(isolate_);
  const v8::Local<v8::Object> result = v8::Object::New(isolate_);
  std::ignore = result->CreateDataProperty(scope.Context(), data.Name("done"), v8::Boolean::New(isolate_, done));
  std::ignore = result->CreateDataProperty(scope.Context(), data.Name("value"), Open(isolate_, value));
  return Hold(isolate_, result);
}

ScriptValue& Realm::NewArray(std::span<ScriptValue* const> items) {
  const RealmScope scope(*this);
  v8::LocalVector<v8::Value> values(isolate_);
  for (const ScriptValue* item : items) values.push_back(Open(isolate_, *item));
  return Hold(isolate_, v8::Array::New(isolate_, values.data(), values.size()));
}

web::Completion Realm::Call(ScriptValue& function, ScriptValue* this_value,
                            std::initializer_list<ScriptValue*> arguments) {
  if (IsDetached()) return std::unexpected(&Undefined());
  const ScriptScope scope(*this);
  const v8::TryCatch try_catch(isolate_);
  v8::LocalVector<v8::Value> values(isolate_);
  for (const ScriptValue* argument : arguments) values.push_back(Open(isolate_, *argument));
  const Value receiver = this_value ? Open(isolate_, *this_value) : Value(v8::Undefined(isolate_));
  Value result;
  if (Open(isolate_, function)
          .As<v8::Function>()
          ->Call(scope.Context(), receiver, values.size(), values.data())
          .ToLocal(&result)) {
    return &Hold(isolate_, result);
  }
  return std::unexpected(&HoldOrUndefined(try_catch.Exception()));
}

std::expected<double, ScriptValue*> Realm::ToNumber(ScriptValue& value) {
  const RealmScope scope(*this);
  const v8::TryCatch try_catch(isolate_);
  if (double number = 0; Open(isolate_, value)->NumberValue(scope.Context()).To(&number)) return number;
  return std::unexpected(&HoldOrUndefined(try_catch.Exception()));
}

std::expected<DomString, ScriptValue*> Realm::ToString(ScriptValue& value) {
  const RealmScope scope(*this);
  const v8::TryCatch try_catch(isolate_);
  v8::Local<v8::String> text;
  if (Open(isolate_, value)->ToString(scope.Context()).ToLocal(&text)) return ToDomString(isolate_, text);
  return std::unexpected(&HoldOrUndefined(try_catch.Exception()));
}

std::optional<web::BufferView> Realm::ViewOf(ScriptValue& value) {
  const v8::HandleScope handles(isolate_);
  const Value held = Open(isolate_, value);
  if (!held->IsArrayBuffer() && !held->IsArrayBufferView()) return std::nullopt;
  const std::span<uint8_t> bytes = BytesOf(held);
  web::BufferView view = {.bytes = {reinterpret_cast<char*>(bytes.data()), bytes.size()}};
  if (held->IsArrayBuffer()) return view;
  view.offset = held.As<v8::ArrayBufferView>()->ByteOffset();
  view.element_size = TypeOfView(held).element_size;
  view.is_uint8_array = held->IsUint8Array();
  return view;
}

ScriptValue& Realm::Subview(ScriptValue& value, size_t skip, size_t size, bool as_bytes) {
  const RealmScope scope(*this);
  const auto view = Open(isolate_, value).As<v8::ArrayBufferView>();
  const ViewType& type = as_bytes ? kViewTypes[0] : TypeOfView(view);
  // Script may have detached or shrunk the buffer.
  if (skip + size > view->ByteLength()) skip = size = 0;
  return Hold(isolate_, type.make(view->Buffer(), view->ByteOffset() + skip, size / type.element_size));
}

ScriptValue* Realm::TransferView(ScriptValue& value) {
  const RealmScope scope(*this);
  const auto view = Open(isolate_, value).As<v8::ArrayBufferView>();
  const v8::Local<v8::ArrayBuffer> buffer = view->Buffer();
  if (buffer->WasDetached() || !buffer->IsDetachable() || buffer->IsResizableByUserJavaScript()) return nullptr;
  const ViewType& type = TypeOfView(view);
  const Value heir = type.make(v8::ArrayBuffer::New(isolate_, buffer->GetBackingStore()), view->ByteOffset(),
                               view->ByteLength() / type.element_size);
  return buffer->Detach({}).IsJust() ? &Hold(isolate_, heir) : nullptr;
}

}  // namespace bulkhead::bindings
