// C++ values to JavaScript ones. The result is empty only if an exception is on its way to the script.
#pragma once

#include <v8-container.h>
#include <v8-primitive.h>

#include <concepts>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "renderer_process/bindings/call_site.h"
#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::bindings {

using Value = v8::Local<v8::Value>;

template <typename T>
Value ToV8(const CallSite&, v8::Local<T> value) {
  return value;
}
Value ToV8(const CallSite& site, const DomString& text);
Value ToV8(const CallSite& site, const Atom& name);
Value ToV8(const CallSite& site, const ScriptValue& value);
Value Utf8ToV8(const CallSite& site, std::string_view text);
Value ArrayToV8(const CallSite& site, v8::LocalVector<v8::Value>& items);

// std::string and std::string_view are UTF-8.
template <std::convertible_to<std::string_view> T>
Value ToV8(const CallSite& site, const T& text) {
  return Utf8ToV8(site, text);
}

template <typename T>
  requires std::is_arithmetic_v<T>
Value ToV8(const CallSite& site, T number) {
  if constexpr (std::is_same_v<T, bool>) {
    return v8::Boolean::New(site.Isolate(), number);
  } else {
    return v8::Number::New(site.Isolate(), static_cast<double>(number));
  }
}

// A wrapper is no part of an object's value, so a const object can get one.
inline Value ToV8(const CallSite& site, const ScriptObject& object) {
  return Wrap(site.Isolate(), const_cast<ScriptObject&>(object));
}

template <typename T>
  requires std::is_class_v<T>
Value ToV8(const CallSite& site, T* object) {
  return object ? ToV8(site, *object) : Value(v8::Null(site.Isolate()));
}

template <typename T>
Value ToV8(const CallSite& site, const Member<T>& object) {
  return ToV8(site, object.Get());
}

template <typename T>
Value ToV8(const CallSite& site, const Nullable<T>& value) {
  return value ? ToV8(site, *value) : Value(v8::Null(site.Isolate()));
}

template <typename T>
Value ToV8(const CallSite& site, const std::optional<T>& value) {
  return value ? ToV8(site, *value) : Value(v8::Undefined(site.Isolate()));
}

template <typename... T>
Value ToV8(const CallSite& site, const std::variant<T...>& value) {
  return std::visit([&](const auto& member) { return ToV8(site, member); }, value);
}

template <typename T>
Value ToV8(const CallSite& site, const std::vector<T>& items) {
  // The collector does not look inside a vector, and making a wrapper can start it.
  [[maybe_unused]] std::vector<Persistent<std::conditional_t<std::is_pointer_v<T>, std::remove_pointer_t<T>, GcObject>>>
      roots;
  if constexpr (std::is_pointer_v<T>) roots.assign(items.begin(), items.end());
  v8::LocalVector<v8::Value> values(site.Isolate());
  for (const T& item : items) values.push_back(ToV8(site, item));
  return ArrayToV8(site, values);
}

template <typename T>
Value ToV8(const CallSite& site, const RootedVector<T>& items) {
  return ToV8(site, items.Items());
}

// SetResult() makes a value the result of a call, with no handle where V8 needs none.
template <typename T>
void SetResult(const CallSite& site, v8::ReturnValue<v8::Value> result, const T& value) {
  if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, int32_t> || std::is_same_v<T, uint32_t> ||
                std::is_same_v<T, uint16_t>) {
    result.Set(value);
  } else if constexpr (std::is_convertible_v<T, const ScriptObject*> && std::is_pointer_v<T>) {
    if (!value) return result.SetNull();
    const auto& wrapper = const_cast<ScriptObject&>(static_cast<const ScriptObject&>(*value)).MainWorldWrapper();
    if (wrapper.IsEmpty() || IsolateData::From(site.Isolate()).HasIsolatedWorlds())
      return result.Set(ToV8(site, *value));
    result.SetNonEmpty(wrapper);
  } else {
    result.Set(ToV8(site, value));
  }
}

template <typename T>
void SetResult(const CallSite& site, v8::ReturnValue<v8::Value> result, const DomResult<T>& value) {
  if (!value) {
    site.Throw(value.error());
  } else if constexpr (!std::is_void_v<T>) {
    SetResult(site, result, *value);
  }
}

}  // namespace bulkhead::bindings
