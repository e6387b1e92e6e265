#include "renderer_process/inspector/properties.h"

#include <v8-container.h>
#include <v8-exception.h>
#include <v8-promise.h>

#include <array>
#include <optional>
#include <utility>

#include "renderer_process/bindings/console/value_preview.h"
#include "renderer_process/bindings/isolate_data.h"

namespace bulkhead::inspector {
namespace {

class PropertyLister {
 public:
  using Value = v8::Local<v8::Value>;

  PropertyLister(ObjectTable& objects, bindings::Realm& realm, const PropertyQuery& query, const WrapOptions& wrap)
      : objects_(objects),
        realm_(realm),
        query_(query),
        wrap_(wrap),
        context_(realm.Context()),
        ignored_(realm.Isolate()) {}

  json::array Properties(v8::Local<v8::Object> object) {
    json::array properties;
    const v8::Local<v8::Set> seen = v8::Set::New(realm_.Isolate());
    for (Value holder = object; holder->IsObject() && !holder->IsProxy();
         holder = holder.As<v8::Object>()->GetPrototypeV2()) {
      AddOwn(holder.As<v8::Object>(), /*is_own=*/holder == object, seen, properties);
      if (query_.own_only) break;
    }
    return properties;
  }

  json::array Internals(v8::Local<v8::Object> object) {
    json::array internals;
    const auto add = [&](const char* name, Value value) {
      internals.push_back({{"name", name}, {"value", Remote(value)}});
    };
    if (query_.accessors_only || object->IsProxy()) return internals;
    if (const Value prototype = object->GetPrototypeV2(); prototype->IsObject()) add("[[Prototype]]", prototype);
    if (object->IsPromise()) {
      const v8::Local<v8::Promise> promise = object.As<v8::Promise>();
      add("[[PromiseState]]", Key(std::array{"pending", "fulfilled", "rejected"}[promise->State()]));
      add("[[PromiseResult]]",
          promise->State() == v8::Promise::kPending ? Value(v8::Undefined(realm_.Isolate())) : promise->Result());
    }
    return internals;
  }

 private:
  void AddOwn(v8::Local<v8::Object> holder, bool is_own, v8::Local<v8::Set> seen, json::array& out) {
    v8::Local<v8::Array> keys;
    if (!holder
             ->GetPropertyNames(context_, v8::KeyCollectionMode::kOwnOnly, v8::ALL_PROPERTIES,
                                query_.skip_indices ? v8::IndexFilter::kSkipIndices : v8::IndexFilter::kIncludeIndices,
                                v8::KeyConversionMode::kConvertToString)
             .ToLocal(&keys)) {
      return;
    }
    for (uint32_t index = 0; index < keys->Length(); ++index) {
      const v8::HandleScope handles(realm_.Isolate());
      Value key;
      Value descriptor;
      // A property hides those of its name further up the chain.
      if (!keys->Get(context_, index).ToLocal(&key) || seen->Has(context_, key).FromMaybe(true) ||
          seen->Add(context_, key).IsEmpty() ||
          !holder->GetOwnPropertyDescriptor(context_, key.As<v8::Name>()).ToLocal(&descriptor) ||
          !descriptor->IsObject()) {
        continue;
      }
      if (query_.accessors_only && Field(descriptor, "value")) continue;
      json::object property{{"name", bindings::DescribeArgument(realm_, key)}, {"isOwn", is_own}};
      if (key->IsSymbol()) property["symbol"] = Remote(key);
      for (const char* name : {"value", "get", "set"}) {
        if (const std::optional<Value> field = Field(descriptor, name)) property[name] = Remote(*field);
      }
      for (const char* name : {"writable", "configurable", "enumerable"}) {
        if (const std::optional<Value> field = Field(descriptor, name)) property[name] = (*field)->IsTrue();
      }
      out.push_back(std::move(property));
    }
  }

  std::optional<Value> Field(Value descriptor, const char* name) const {
    Value field;
    if (!descriptor.As<v8::Object>()->HasOwnProperty(context_, Key(name)).FromMaybe(false) ||
        !descriptor.As<v8::Object>()->Get(context_, Key(name)).ToLocal(&field)) {
      return std::nullopt;
    }
    return field;
  }

  v8::Local<v8::String> Key(const char* name) const { return bindings::IsolateData::From(realm_.Isolate()).Name(name); }
  json::object Remote(Value value) { return *ToRemoteObject(objects_, realm_, value, wrap_); }

  ObjectTable& objects_;
  bindings::Realm& realm_;
  const PropertyQuery& query_;
  const WrapOptions& wrap_;
  v8::Local<v8::Context> context_;
  v8::TryCatch ignored_;
};

}  // namespace

json::object ListProperties(ObjectTable& objects, bindings::Realm& realm, v8::Local<v8::Object> object,
                            const PropertyQuery& query, const WrapOptions& wrap) {
  PropertyLister lister(objects, realm, query, wrap);
  json::object result;
  result["result"] = lister.Properties(object);
  result["internalProperties"] = lister.Internals(object);
  return result;
}

}  // namespace bulkhead::inspector
