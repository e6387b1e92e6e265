// JavaScript values to C++ ones: https://webidl.spec.whatwg.org/#js-type-mapping
// Each FromV8() returns false once an exception is on its way to the script. A dictionary or an enumeration gets an
// overload beside the interface that takes it, in this namespace, where the templates find it through CallSite.
#pragma once

#include <v8-primitive.h>

#include <concepts>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "renderer_process/bindings/call_site.h"
#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::bindings {

using Value = v8::Local<v8::Value>;

inline bool FromV8(CallSite&, Value value, Value& out) {
  out = value;
  return true;
}
bool FromV8(CallSite& site, Value value, bool& out);
bool FromV8(CallSite& site, Value value, double& out);  // Unrestricted: NaN and the infinities pass.
bool FromV8(CallSite& site, Value value, float& out);
bool FromV8(CallSite& site, Value value, int32_t& out);
bool FromV8(CallSite& site, Value value, DomString& out);
bool FromV8(CallSite& site, Value value, Atom& out);
bool FromV8(CallSite& site, Value value, std::string& out);  // A USVString, in UTF-8.

// The other integers wrap around in the same way.
template <std::integral T>
  requires(sizeof(T) <= sizeof(int32_t))
bool FromV8(CallSite& site, Value value, T& out) {
  int32_t number = 0;
  if (!FromV8(site, value, number)) return false;
  out = static_cast<T>(number);
  return true;
}

// ObjectFromV8() converts to a garbage-collected object, and refuses null.
bool ThrowNotOfClass(const CallSite& site, ClassId class_id);
template <std::derived_from<ScriptObject> T>
bool ObjectFromV8(CallSite& site, Value value, T*& out) {
  out = TryUnwrapAs<std::remove_const_t<T>>(site.Isolate(), value);
  return out || ThrowNotOfClass(site, kClass<std::remove_const_t<T>>);
}
bool ObjectFromV8(CallSite& site, Value value, ScriptValue*& out);

// A pointer is a nullable object, except inside a sequence or a union.
template <typename T>
bool FromV8(CallSite& site, Value value, T*& out) {
  out = nullptr;
  return value->IsNullOrUndefined() || ObjectFromV8(site, value, out);
}
// Null is a value like any other, so only undefined counts as absent.
inline bool FromV8(CallSite& site, Value value, ScriptValue*& out) {
  out = nullptr;
  return value->IsUndefined() || ObjectFromV8(site, value, out);
}
template <typename T>
bool ItemFromV8(CallSite& site, Value value, T& out) {
  if constexpr (std::is_pointer_v<T>) {
    return ObjectFromV8(site, value, out);
  } else {
    return FromV8(site, value, out);
  }
}

template <typename T>
bool FromV8(CallSite& site, Value value, std::optional<T>& out) {
  return value->IsUndefined() || FromV8(site, value, out.emplace());
}

template <typename T>
bool FromV8(CallSite& site, Value value, Nullable<T>& out) {
  return value->IsNullOrUndefined() || FromV8(site, value, out.emplace());
}

// https://webidl.spec.whatwg.org/#create-sequence-from-iterable
bool ForEachInSequence(CallSite& site, Value value, const std::function<bool(Value)>& visit);
bool IsSequence(CallSite& site, Value value);

template <typename T>
bool FromV8(CallSite& site, Value value, std::vector<T>& out) {
  out.clear();
  return ForEachInSequence(site, value, [&](Value item) { return ItemFromV8(site, item, out.emplace_back()); });
}

// A dictionary is a plain struct.
template <typename T>
concept DictionaryType = std::is_class_v<T> && std::is_aggregate_v<T>;

// Whether a union picks its member T for this value. Any other kind of member has an overload of Selects().
template <typename T>
bool SelectsUnionMember(CallSite& site, Value value) {
  if constexpr (std::is_pointer_v<T>) {
    return TryUnwrapAs<std::remove_pointer_t<T>>(site.Isolate(), value);
  } else if constexpr (DictionaryType<T>) {
    return value->IsObject() || value->IsNullOrUndefined();
  } else if constexpr (std::is_same_v<T, bool>) {
    return value->IsBoolean();
  } else if constexpr (std::is_arithmetic_v<T>) {
    return value->IsNumber();
  } else {
    return Selects(site, value, std::type_identity<T>());
  }
}

// The last member takes whatever the others do not, so a string goes last. https://webidl.spec.whatwg.org/#js-union
template <size_t kIndex = 0, typename... T>
bool FromV8(CallSite& site, Value value, std::variant<T...>& out) {
  if constexpr (kIndex + 1 < sizeof...(T)) {
    using Candidate = std::variant_alternative_t<kIndex, std::variant<T...>>;
    if (!SelectsUnionMember<Candidate>(site, value)) return FromV8<kIndex + 1>(site, value, out);
  }
  return ItemFromV8(site, value, out.template emplace<kIndex>());
}

// Reads the members of a dictionary, which callers list in the standard's order: by name, a base's first. An absent
// member keeps its default. https://webidl.spec.whatwg.org/#js-dictionary
//   return Dictionary(site, value).Read("bubbles", out.bubbles).Read("cancelable", out.cancelable).Ok();
class Dictionary {
 public:
  Dictionary(CallSite& site, Value value);

  template <typename Base>
  Dictionary& Inherit(Base& out) {
    if (ok_) ok_ = FromV8(site_, value_, out);
    return *this;
  }
  template <typename T>
  Dictionary& Read(const char* name, T& out) {
    if (const Value member = Get(name, /*required=*/false); !member.IsEmpty()) ok_ = FromV8(site_, member, out);
    return *this;
  }
  template <typename T>
  Dictionary& Require(const char* name, T& out) {
    if (const Value member = Get(name, /*required=*/true); !member.IsEmpty()) ok_ = ItemFromV8(site_, member, out);
    return *this;
  }
  bool Ok() const { return ok_; }

 private:
  // Empty if the member is absent, or there has been an exception.
  Value Get(const char* name, bool required);

  CallSite& site_;
  Value value_;
  bool ok_ = true;
};

// `names` are in the order of the enumerators. https://webidl.spec.whatwg.org/#js-enumeration
std::optional<size_t> IndexInEnumeration(CallSite& site, Value value, std::initializer_list<std::string_view> names);
template <typename T>
bool EnumFromV8(CallSite& site, Value value, std::initializer_list<std::string_view> names, T& out) {
  const std::optional<size_t> index = IndexInEnumeration(site, value, names);
  if (index) out = static_cast<T>(*index);
  return index.has_value();
}

}  // namespace bulkhead::bindings
