#include "renderer_process/inspector/json_values.h"

#include <v8-container.h>
#include <v8-exception.h>
#include <v8-json.h>
#include <v8-script.h>

#include <algorithm>
#include <boost/json/serialize.hpp>
#include <cmath>
#include <limits>

#include "base/ascii.h"
#include "renderer_process/bindings/strings.h"

namespace bulkhead::inspector {
namespace {

// As deep as a message of Chromium's may be. It is also what ends a cycle.
constexpr int kMaxValueDepth = 300;
// A sparse array can claim billions of elements at no cost to the page.
constexpr uint32_t kMaxArrayLength = 1 << 26;

json::value NumberToJson(double number) {
  if (!std::isfinite(number)) return nullptr;
  if (number == std::trunc(number) && std::abs(number) < 0x1p53) return static_cast<int64_t>(number);
  return number;
}

class JsonCopier {
 public:
  explicit JsonCopier(bindings::Realm& realm)
      : isolate_(realm.Isolate()), context_(realm.Context()), ignored_(isolate_) {}

  Outcome<json::value> Copy(v8::Local<v8::Value> value, int depth) {
    if (value->IsNullOrUndefined()) return nullptr;
    if (value->IsBoolean()) return value->IsTrue();
    if (value->IsNumber()) return NumberToJson(value.As<v8::Number>()->Value());
    if (value->IsString()) return json::string(bindings::ToUtf8(isolate_, value.As<v8::String>()));
    if (!value->IsObject()) return Unfit();
    if (depth >= kMaxValueDepth) return Refuse("Object reference chain is too long");
    const v8::HandleScope handles(isolate_);
    return value->IsArray() ? CopyArray(value.As<v8::Array>(), depth + 1)
                            : CopyObject(value.As<v8::Object>(), depth + 1);
  }

 private:
  static std::unexpected<ProtocolError> Unfit() { return Refuse("Object couldn't be returned by value"); }

  Outcome<json::value> CopyArray(v8::Local<v8::Array> array, int depth) {
    const uint32_t length = array->Length();
    if (length > kMaxArrayLength) return Unfit();
    json::array items;
    for (uint32_t index = 0; index < length; ++index) {
      v8::Local<v8::Value> item;
      if (!array->Get(context_, index).ToLocal(&item)) return Unfit();
      Outcome<json::value> copy = Copy(item, depth);
      if (!copy) return copy;
      items.push_back(*std::move(copy));
    }
    return items;
  }

  Outcome<json::value> CopyObject(v8::Local<v8::Object> object, int depth) {
    constexpr auto kFilter = static_cast<v8::PropertyFilter>(v8::ONLY_ENUMERABLE | v8::SKIP_SYMBOLS);
    v8::Local<v8::Array> keys;
    if (!object->GetOwnPropertyNames(context_, kFilter, v8::KeyConversionMode::kConvertToString).ToLocal(&keys))
      return Unfit();
    json::object members;
    for (uint32_t index = 0; index < keys->Length(); ++index) {
      v8::Local<v8::Value> key;
      v8::Local<v8::Value> member;
      if (!keys->Get(context_, index).ToLocal(&key) || !object->Get(context_, key).ToLocal(&member)) return Unfit();
      if (member->IsUndefined()) continue;
      Outcome<json::value> copy = Copy(member, depth);
      if (!copy) return copy;
      members[bindings::ToUtf8(isolate_, key.As<v8::String>())] = *std::move(copy);
    }
    return members;
  }

  v8::Isolate* isolate_;
  v8::Local<v8::Context> context_;
  v8::TryCatch ignored_;
};

}  // namespace

Outcome<json::value> ToJson(bindings::Realm& realm, v8::Local<v8::Value> value) {
  return JsonCopier(realm).Copy(value, 0);
}

Outcome<v8::Local<v8::Value>> FromJson(bindings::Realm& realm, const json::value& value) {
  const v8::TryCatch ignored(realm.Isolate());
  v8::Local<v8::String> text;
  v8::Local<v8::Value> parsed;
  if (bindings::NewUtf8String(realm.Isolate(), json::serialize(value)).ToLocal(&text) &&
      v8::JSON::Parse(realm.Context(), text).ToLocal(&parsed)) {
    return parsed;
  }
  return Refuse("Couldn't parse value object in call argument");
}

Outcome<v8::Local<v8::Value>> FromUnserializable(bindings::Realm& realm, std::string_view text) {
  v8::Isolate* isolate = realm.Isolate();
  const bool negative = text.starts_with('-');
  const std::string_view magnitude = text.substr(negative ? 1 : 0);
  const double sign = negative ? -1 : 1;
  if (text == "NaN") return v8::Number::New(isolate, std::numeric_limits<double>::quiet_NaN());
  if (magnitude == "Infinity") return v8::Number::New(isolate, sign * std::numeric_limits<double>::infinity());
  if (magnitude == "0") return v8::Number::New(isolate, sign * 0.0);

  // V8 has no call that parses a BigInt, but digits and an "n" are a script that can do nothing else.
  const v8::TryCatch ignored(isolate);
  v8::Local<v8::Script> script;
  v8::Local<v8::Value> number;
  if (magnitude.size() > 1 && magnitude.ends_with('n') &&
      std::ranges::all_of(magnitude.substr(0, magnitude.size() - 1), IsAsciiDigit) &&
      v8::Script::Compile(realm.Context(), bindings::NewClampedString(isolate, text)).ToLocal(&script) &&
      script->Run(realm.Context()).ToLocal(&number)) {
    return number;
  }
  return Refuse("Couldn't parse value object in call argument");
}

}  // namespace bulkhead::inspector
