#include "renderer_process/inspector/remote_object.h"

#include <v8-array-buffer.h>
#include <v8-container.h>
#include <v8-exception.h>
#include <v8-function.h>
#include <v8-typed-array.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "renderer_process/bindings/console/value_preview.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/dom/node.h"
#include "renderer_process/inspector/json_values.h"
#include "renderer_process/web/dom_exception.h"

namespace bulkhead::inspector {
namespace {

using Value = v8::Local<v8::Value>;

constexpr uint32_t kMaxPreviewedProperties = 5;
constexpr uint32_t kMaxPreviewedElements = 100;

std::string TextOf(v8::Isolate* isolate, Value value) {
  return !value.IsEmpty() && value->IsString() ? bindings::ToUtf8(isolate, value.As<v8::String>()) : std::string();
}

std::string_view TypeOf(Value value) {
  if (value->IsUndefined()) return "undefined";
  if (value->IsBoolean()) return "boolean";
  if (value->IsNumber()) return "number";
  if (value->IsString()) return "string";
  if (value->IsBigInt()) return "bigint";
  if (value->IsSymbol()) return "symbol";
  return value->IsFunction() ? "function" : "object";
}

// Empty if it has none.
std::string_view SubtypeOf(v8::Isolate* isolate, Value value) {
  if (value->IsNull()) return "null";
  if (!value->IsObject()) return {};
  if (value->IsProxy()) return "proxy";
  if (value->IsTypedArray()) return "typedarray";
  if (bindings::ListLength(isolate, value.As<v8::Object>())) return "array";
  if (bindings::TryUnwrapAs<dom::Node>(isolate, value)) return "node";
  if (value->IsNativeError() || bindings::TryUnwrapAs<web::DomException>(isolate, value)) return "error";
  if (value->IsRegExp()) return "regexp";
  if (value->IsDate()) return "date";
  if (value->IsMap()) return "map";
  if (value->IsSet()) return "set";
  if (value->IsWeakMap()) return "weakmap";
  if (value->IsWeakSet()) return "weakset";
  if (value->IsMapIterator() || value->IsSetIterator()) return "iterator";
  if (value->IsGeneratorObject()) return "generator";
  if (value->IsPromise()) return "promise";
  if (value->IsArrayBuffer()) return "arraybuffer";
  return value->IsDataView() ? "dataview" : "";
}

std::optional<size_t> SizeOf(v8::Isolate* isolate, v8::Local<v8::Object> object) {
  if (object->IsMap()) return object.As<v8::Map>()->Size();
  if (object->IsSet()) return object.As<v8::Set>()->Size();
  if (object->IsArrayBuffer()) return object.As<v8::ArrayBuffer>()->ByteLength();
  return bindings::ListLength(isolate, object);
}

std::string DescriptionOf(bindings::Realm& realm, Value value) {
  v8::Isolate* isolate = realm.Isolate();
  const std::string_view subtype = SubtypeOf(isolate, value);
  if (!value->IsObject() || subtype == "node" || subtype == "regexp" || subtype == "date") {
    return bindings::DescribeArgument(realm, value);
  }
  if (subtype == "proxy") return "Proxy(Object)";
  if (value->IsFunction()) {
    return TextOf(isolate, value.As<v8::Function>()->FunctionProtoToString(realm.Context()).FromMaybe(Value()));
  }
  std::string name = TextOf(isolate, value.As<v8::Object>()->GetConstructorName());
  if (subtype == "error") {
    // Clients expect the class's name at the start, which a subclass that sets no `name` would lack.
    std::string text = bindings::DescribeArgument(realm, value);
    const size_t end = std::min(text.find_first_of(":\n"), text.size());
    return text.compare(0, end, "Error") == 0 ? text.replace(0, end, name) : text;
  }
  const std::optional<size_t> size = SizeOf(isolate, value.As<v8::Object>());
  return size ? name + '(' + std::to_string(*size) + ')' : name;
}

json::object KindOf(v8::Isolate* isolate, Value value) {
  json::object kind{{"type", TypeOf(value)}};
  if (const std::string_view subtype = SubtypeOf(isolate, value); !subtype.empty()) kind["subtype"] = subtype;
  return kind;
}

bool IsUnserializable(Value value) {
  if (!value->IsNumber()) return value->IsBigInt();
  const double number = value.As<v8::Number>()->Value();
  return !std::isfinite(number) || (number == 0 && std::signbit(number));
}

// A few own properties, from which a client prints an object without asking for more.
json::object PreviewOf(bindings::Realm& realm, v8::Local<v8::Object> object) {
  v8::Isolate* isolate = realm.Isolate();
  const v8::Local<v8::Context> context = realm.Context();
  const uint32_t limit = bindings::ListLength(isolate, object) ? kMaxPreviewedElements : kMaxPreviewedProperties;
  constexpr auto kFilter = static_cast<v8::PropertyFilter>(v8::ONLY_ENUMERABLE | v8::SKIP_SYMBOLS);
  const v8::Local<v8::Array> keys =
      object->GetOwnPropertyNames(context, kFilter, v8::KeyConversionMode::kConvertToString)
          .FromMaybe(v8::Array::New(isolate));
  const v8::Local<v8::String> value_key = bindings::IsolateData::From(isolate).Name("value");
  json::array properties;
  for (uint32_t index = 0; index < std::min(keys->Length(), limit); ++index) {
    Value key;
    Value descriptor;
    Value value;
    if (!keys->Get(context, index).ToLocal(&key) ||
        !object->GetOwnPropertyDescriptor(context, key.As<v8::Name>()).ToLocal(&descriptor) ||
        !descriptor->IsObject()) {
      continue;
    }
    json::object property{{"type", "accessor"}};
    if (descriptor.As<v8::Object>()->HasOwnProperty(context, value_key).FromMaybe(false) &&
        descriptor.As<v8::Object>()->Get(context, value_key).ToLocal(&value)) {
      property = KindOf(isolate, value);
      property["value"] = value->IsFunction() ? "" : DescriptionOf(realm, value);
    }
    property["name"] = TextOf(isolate, key);
    properties.push_back(std::move(property));
  }
  json::object preview = KindOf(isolate, object);
  preview["description"] = DescriptionOf(realm, object);
  preview["overflow"] = keys->Length() > limit;
  preview["properties"] = std::move(properties);
  return preview;
}

}  // namespace

WrapOptions WrapOptions::Read(ParamReader& params) {
  return {.group = std::string(params.Optional<std::string_view>("objectGroup").value_or("")),
          .by_value = params.Flag("returnByValue"),
          .with_preview = params.Flag("generatePreview")};
}

Outcome<> ToRemoteObject(ObjectTable& objects, bindings::Realm& realm, Value value, const WrapOptions& options) {
  v8::Isolate* isolate = realm.Isolate();
  const v8::TryCatch ignored(isolate);
  const bool has_identity = value->IsObject() || value->IsSymbol();
  json::object remote =
      has_identity && options.by_value ? json::object{{"type", TypeOf(value)}} : KindOf(isolate, value);
  if (value->IsUndefined()) return remote;
  if (value->IsNumber() || value->IsBigInt()) remote["description"] = DescriptionOf(realm, value);

  if (IsUnserializable(value)) {
    remote["unserializableValue"] = DescriptionOf(realm, value);
  } else if (!has_identity || options.by_value) {
    Outcome<json::value> copy = ToJson(realm, value);
    if (!copy) return std::unexpected(copy.error());
    remote["value"] = *std::move(copy);
  } else {
    if (value->IsObject()) remote["className"] = TextOf(isolate, value.As<v8::Object>()->GetConstructorName());
    remote["description"] = DescriptionOf(realm, value);
    remote["objectId"] = objects.Add(realm, value, options.group);
    if (options.with_preview && TypeOf(value) == "object" && !value->IsProxy()) {
      remote["preview"] = PreviewOf(realm, value.As<v8::Object>());
    }
  }
  return remote;
}

json::object DescribeThrow(bindings::Realm& realm, std::string_view text, Value exception,
                           v8::Local<v8::Message> place) {
  v8::Isolate* isolate = realm.Isolate();
  // The protocol counts lines and columns from 0.
  json::object details{{"text", text},
                       {"lineNumber", std::max(place->GetLineNumber(realm.Context()).FromMaybe(0) - 1, 0)},
                       {"columnNumber", std::max(place->GetStartColumn(), 0)},
                       {"scriptId", std::to_string(place->GetScriptOrigin().ScriptId())}};
  if (const std::string url = TextOf(isolate, place->GetScriptResourceName()); !url.empty()) details["url"] = url;
  v8::Local<v8::StackTrace> stack = v8::Exception::GetStackTrace(exception);
  if (stack.IsEmpty()) stack = place->GetStackTrace();
  if (!stack.IsEmpty() && stack->GetFrameCount() > 0) details["stackTrace"] = DescribeStack(isolate, stack);
  return details;
}

json::object DescribeStack(v8::Isolate* isolate, v8::Local<v8::StackTrace> stack) {
  json::array frames;
  for (int index = 0; index < stack->GetFrameCount(); ++index) {
    const v8::Local<v8::StackFrame> frame = stack->GetFrame(isolate, index);
    frames.push_back({{"functionName", TextOf(isolate, frame->GetFunctionName())},
                      {"scriptId", std::to_string(frame->GetScriptId())},
                      {"url", TextOf(isolate, frame->GetScriptNameOrSourceURL())},
                      {"lineNumber", frame->GetLineNumber() - 1},
                      {"columnNumber", frame->GetColumn() - 1}});
  }
  return {{"callFrames", std::move(frames)}};
}

}  // namespace bulkhead::inspector
