#include "renderer_process/bindings/database_values.h"

#include <v8-array-buffer.h>
#include <v8-container.h>
#include <v8-date.h>

#include <algorithm>
#include <cmath>

#include "base/ascii.h"
#include "renderer_process/bindings/buffers.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/to_v8.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/web/fetch/blob.h"
#include "renderer_process/web/indexed_db/record_source.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::idb::Direction& out) {
  return EnumFromV8(site, value, {"next", "nextunique", "prev", "prevunique"}, out);
}

namespace {

namespace idb = web::idb;

constexpr size_t kMaxKeyDepth = 1000;

// https://w3c.github.io/IndexedDB/#convert-a-value-to-a-key
class KeyWriter {
 public:
  explicit KeyWriter(v8::Isolate* isolate) : isolate_(isolate) {}

  static bool HasTypeOfKey(Value value) {
    return value->IsNumber() || value->IsString() || value->IsDate() || value->IsArray() || value->IsArrayBuffer() ||
           value->IsArrayBufferView();
  }

  std::optional<idb::Key> Write(Value value) { return Append(value) ? std::optional(std::move(key_)) : std::nullopt; }
  bool HasThrown() const { return has_thrown_; }

 private:
  bool Append(Value value) {
    if (value->IsNumber()) return AppendNumber(value.As<v8::Number>()->Value(), KeyTag::kNumber);
    if (value->IsDate()) return AppendNumber(value.As<v8::Date>()->ValueOf(), KeyTag::kDate);
    if (value->IsArray()) return AppendArray(value.As<v8::Array>());
    if (value->IsString()) {
      key_ += UnitsKey(ToDomString(isolate_, value.As<v8::String>()).ToUtf16());
      return true;
    }
    if (!HasTypeOfKey(value)) return false;
    if ((value->IsArrayBuffer() ? value.As<v8::ArrayBuffer>() : value.As<v8::ArrayBufferView>()->Buffer())
            ->WasDetached())
      return false;
    const std::span<uint8_t> bytes = BytesOf(value);
    key_ += UnitsKey(std::u16string(bytes.begin(), bytes.end()), KeyTag::kBinary);
    return true;
  }

  bool AppendNumber(double number, KeyTag tag) {
    key_ += NumberKey(number, tag);
    return !std::isnan(number);
  }

  bool AppendArray(v8::Local<v8::Array> array) {
    if (around_.size() == kMaxKeyDepth || std::ranges::contains(around_, array)) return false;
    around_.push_back(array);
    key_ += static_cast<char>(KeyTag::kArray);
    const v8::Local<v8::Context> context = isolate_->GetCurrentContext();
    for (uint32_t index = 0, length = array->Length(); index < length; ++index) {
      bool is_there = false;
      Value item;
      has_thrown_ = !array->HasOwnProperty(context, index).To(&is_there) ||
                    (is_there && !array->Get(context, index).ToLocal(&item));
      if (has_thrown_ || !is_there || !Append(item)) return false;
    }
    key_ += static_cast<char>(KeyTag::kEnd);
    around_.pop_back();
    return true;
  }

  v8::Isolate* isolate_;
  idb::Key key_;
  std::vector<v8::Local<v8::Array>> around_;
  bool has_thrown_ = false;
};

// The bytes may be from another renderer of this site, and may be anything.
// https://w3c.github.io/IndexedDB/#convert-a-key-to-a-value
Value TakeKeyAsValue(v8::Isolate* isolate, std::string_view& bytes, size_t depth = 0) {
  const Value undefined = v8::Undefined(isolate);
  if (HasTag(bytes, KeyTag::kNumber)) return v8::Number::New(isolate, TakeNumberKey(bytes));
  if (HasTag(bytes, KeyTag::kDate))
    return v8::Date::New(isolate->GetCurrentContext(), TakeNumberKey(bytes)).FromMaybe(undefined);
  if (HasTag(bytes, KeyTag::kString)) return NewString(isolate, DomString(TakeUnitsKey(bytes))).FromMaybe(undefined);
  if (HasTag(bytes, KeyTag::kBinary)) {
    const std::u16string units = TakeUnitsKey(bytes);
    const v8::Local<v8::ArrayBuffer> buffer = v8::ArrayBuffer::New(isolate, units.size());
    std::ranges::copy(units, static_cast<uint8_t*>(buffer->Data()));
    return buffer;
  }
  if (!HasTag(bytes, KeyTag::kArray) || depth > kMaxKeyDepth) {
    bytes = {};
    return undefined;
  }
  v8::LocalVector<v8::Value> items(isolate);
  for (bytes.remove_prefix(1); !bytes.empty() && !HasTag(bytes, KeyTag::kEnd);)
    items.push_back(TakeKeyAsValue(isolate, bytes, depth + 1));
  if (!bytes.empty()) bytes.remove_prefix(1);
  return v8::Array::New(isolate, items.data(), items.size());
}

v8::Local<v8::String> PropertyNamed(v8::Isolate* isolate, std::string_view name) {
  return NewClampedString(isolate, name)->InternalizeString(isolate);
}

// Empty if it has none. https://w3c.github.io/IndexedDB/#evaluate-a-key-path-on-a-value
Value PropertyOfClone(v8::Isolate* isolate, Value value, std::string_view name) {
  if (value->IsString() && name == "length") return v8::Integer::New(isolate, value.As<v8::String>()->Length());
  if (!value->IsObject()) return {};
  if (const auto* blob = TryUnwrapAs<web::Blob>(isolate, value)) {
    const CallSite site(isolate);
    const auto* file = TryUnwrapAs<web::File>(isolate, value);
    if (name == "size") return ToV8(site, blob->Size());
    if (name == "type") return ToV8(site, blob->Type());
    if (file && name == "name") return ToV8(site, file->Name());
    if (file && name == "lastModified") return ToV8(site, file->LastModified());
  }
  const v8::Local<v8::Context> context = isolate->GetCurrentContext();
  const v8::Local<v8::String> property = PropertyNamed(isolate, name);
  if (!value.As<v8::Object>()->HasOwnProperty(context, property).FromMaybe(false)) return {};
  const Value found = value.As<v8::Object>()->Get(context, property).FromMaybe(Value());
  return found.IsEmpty() || found->IsUndefined() ? Value() : found;
}

Value ValueAtPath(v8::Isolate* isolate, ScriptValue& clone, std::string_view path) {
  Value value = Open(isolate, clone);
  if (path.empty()) return value;
  for (const std::string_view name : Split(path, '.')) {
    if (!value.IsEmpty()) value = PropertyOfClone(isolate, value, name);
  }
  return value;
}

std::optional<idb::Key> KeyOrThrow(v8::Isolate* isolate, Value value) {
  KeyWriter writer(isolate);
  std::optional<idb::Key> key = writer.Write(value);
  if (!key && !writer.HasThrown()) CallSite(isolate).Throw({DomError::kData, "The parameter is not a valid key."});
  return key;
}

std::optional<idb::Bounds> BoundsOrThrow(v8::Isolate* isolate, Value value, bool may_be_null) {
  if (may_be_null && value->IsNullOrUndefined()) return idb::Bounds();
  if (const auto* range = TryUnwrapAs<idb::KeyRange>(isolate, value)) return range->AsBounds();
  return KeyOrThrow(isolate, value).transform(idb::Bounds::Only);
}

class V8DatabaseValues final : public idb::ValueAccess {
  static Value OpenOrUndefined(v8::Isolate* isolate, ScriptValue* value) {
    return value ? Open(isolate, *value) : Value(v8::Undefined(isolate));
  }

  std::optional<idb::Key> ToKey(ScriptValue& value) const override {
    v8::Isolate* isolate = v8::Isolate::GetCurrent();
    return KeyOrThrow(isolate, Open(isolate, value));
  }

  std::optional<idb::Bounds> ToBounds(ScriptValue* value, bool may_be_null) const override {
    v8::Isolate* isolate = v8::Isolate::GetCurrent();
    return BoundsOrThrow(isolate, OpenOrUndefined(isolate, value), may_be_null);
  }

  std::optional<idb::Query> ToQuery(ScriptValue* given, uint32_t count, bool is_dictionary) const override {
    CallSite site(v8::Isolate::GetCurrent());
    Value range = OpenOrUndefined(site.Isolate(), given);
    idb::Query query = {.count = count};
    if (is_dictionary ||
        (range->IsObject() && !KeyWriter::HasTypeOfKey(range) && !TryUnwrapAs<idb::KeyRange>(site.Isolate(), range))) {
      const Value options = std::exchange(range, v8::Null(site.Isolate()));
      double number = 0;
      if (!Dictionary(site, options).Read("count", number).Read("direction", query.direction).Read("query", range).Ok())
        return {};
      const DomResult<uint32_t> limit = idb::EnforceCount(number);
      if (!limit) return site.Throw(limit.error()), std::nullopt;
      query.count = *limit;
    }
    return BoundsOrThrow(site.Isolate(), range, /*may_be_null=*/true).transform([&](idb::Bounds bounds) {
      return idb::Query{std::move(bounds), query.direction, query.count};
    });
  }

  ScriptValue& FromKey(web::ScriptRealm& script_realm, std::string_view key) const override {
    auto& realm = static_cast<Realm&>(script_realm);
    const RealmScope scope(realm);
    return Hold(realm.Isolate(), TakeKeyAsValue(realm.Isolate(), key));
  }

  std::expected<idb::Key, idb::KeyProblem> KeyAt(web::ScriptRealm& script_realm, ScriptValue& clone,
                                                 std::string_view path) const override {
    auto& realm = static_cast<Realm&>(script_realm);
    const RealmScope scope(realm);
    const Value value = ValueAtPath(realm.Isolate(), clone, path);
    if (value.IsEmpty()) return std::unexpected(idb::KeyProblem::kAbsent);
    if (std::optional<idb::Key> key = KeyWriter(realm.Isolate()).Write(value)) return *std::move(key);
    return std::unexpected(idb::KeyProblem::kInvalid);
  }

  // https://w3c.github.io/IndexedDB/#convert-a-value-to-a-multientry-key
  std::vector<idb::Key> MultiEntryKeysAt(web::ScriptRealm& script_realm, ScriptValue& clone,
                                         std::string_view path) const override {
    auto& realm = static_cast<Realm&>(script_realm);
    const RealmScope scope(realm);
    const Value value = ValueAtPath(realm.Isolate(), clone, path);
    std::vector<idb::Key> keys;
    const auto add = [&](Value item) {
      if (std::optional<idb::Key> key = item.IsEmpty() ? std::nullopt : KeyWriter(realm.Isolate()).Write(item))
        keys.push_back(*std::move(key));
    };
    if (value.IsEmpty() || !value->IsArray()) return add(value), keys;
    const auto array = value.As<v8::Array>();
    for (uint32_t index = 0; index < array->Length(); ++index) {
      if (array->HasOwnProperty(scope.Context(), index).FromMaybe(false))
        add(array->Get(scope.Context(), index).FromMaybe(Value()));
    }
    return keys;
  }

  bool Inject(web::ScriptRealm& script_realm, ScriptValue& clone, std::string_view path,
              std::string_view key) const override {
    auto& realm = static_cast<Realm&>(script_realm);
    const RealmScope scope(realm);
    v8::Isolate* isolate = realm.Isolate();
    const std::vector<std::string_view> names = Split(path, '.');
    Value value = Open(isolate, clone);
    for (const std::string_view& name : names) {
      if (value.IsEmpty() || !value->IsObject()) return false;
      const auto object = value.As<v8::Object>();
      const v8::Local<v8::String> property = PropertyNamed(isolate, name);
      const bool is_last = &name == &names.back();
      if (!is_last && object->HasOwnProperty(scope.Context(), property).FromMaybe(false)) {
        value = object->Get(scope.Context(), property).FromMaybe(Value());
        continue;
      }
      if (key.empty()) return true;
      // A length, or a blob's size, is its own key already.
      if (is_last && !PropertyOfClone(isolate, object, name).IsEmpty()) return true;
      value = is_last ? TakeKeyAsValue(isolate, key) : Value(v8::Object::New(isolate));
      if (!object->CreateDataProperty(scope.Context(), property, value).FromMaybe(false)) return false;
    }
    return true;
  }

  ScriptValue& NewDatabaseInfo(web::ScriptRealm& script_realm, const DomString& name, uint64_t version) const override {
    auto& realm = static_cast<Realm&>(script_realm);
    const RealmScope scope(realm);
    const CallSite site(realm.Isolate());
    const v8::Local<v8::Object> info = v8::Object::New(site.Isolate());
    std::ignore = info->CreateDataProperty(scope.Context(), PropertyNamed(site.Isolate(), "name"), ToV8(site, name));
    std::ignore =
        info->CreateDataProperty(scope.Context(), PropertyNamed(site.Isolate(), "version"), ToV8(site, version));
    return Hold(site.Isolate(), info);
  }

  void AfterMicrotasks(Task task) const override {
    IsolateData::Current().GetMicrotasks().AfterCheckpoint(std::move(task));
  }

  bool WasScriptTerminated() const override { return IsolateData::Current().GetMicrotasks().MayHaveCutScriptShort(); }

  bool FireAndCatch(dom::EventTarget& target, dom::Event& event) const override {
    TakeEventThatThrew();
    target.FireEvent(event);
    return TakeEventThatThrew() == &event;
  }
};

}  // namespace

void InstallDatabaseValues() {
  static constexpr V8DatabaseValues kValues;
  idb::value_access = &kValues;
}

}  // namespace bulkhead::bindings
