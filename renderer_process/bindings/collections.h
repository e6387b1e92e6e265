// Rows for objects that act as lists or maps: https://webidl.spec.whatwg.org/#js-legacy-platform-objects
// V8 does not pass getters by index or name down to derived interfaces, so those repeat the row.
#pragma once

#include <v8-container.h>

#include <functional>
#include <type_traits>
#include <utility>

#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/template_builder.h"

namespace bulkhead::bindings {

template <typename T>
using PropertyInfo = const v8::PropertyCallbackInfo<T>&;

template <auto kMethod, typename Info, typename... Arguments>
decltype(auto) CallOnHolder(const Info& info, Arguments&&... arguments) {
  auto& receiver = Unwrap<typename MethodSignature<kMethod>::Receiver>(info.GetIsolate(), info.HolderV2());
  return std::invoke(kMethod, receiver, std::forward<Arguments>(arguments)...);
}

v8::Local<v8::Array> IndicesBelow(v8::Isolate* isolate, uint32_t length);
v8::Intercepted RefuseIndexedAssignment(uint32_t index, Value value, PropertyInfo<void> info);
void AddArrayIterator(TemplateBuilder& builder);
void AddArrayMethods(TemplateBuilder& builder);

template <auto kLength, auto kItem>
struct IndexedHandler {
  static v8::Intercepted Get(uint32_t index, PropertyInfo<v8::Value> info) {
    const CallSite site(info.GetIsolate());
    // A live collection finds one item without counting them all, so a nullable item speaks for itself.
    if constexpr (requires { !CallOnHolder<kItem>(info, index); }) {
      const auto item = CallOnHolder<kItem>(info, index);
      if (!item) return v8::Intercepted::kNo;
      SetResult(site, info.GetReturnValue(), item);
    } else {
      if (index >= CallOnHolder<kLength>(info)) return v8::Intercepted::kNo;
      SetResult(site, info.GetReturnValue(), CallOnHolder<kItem>(info, index));
    }
    return v8::Intercepted::kYes;
  }
  static v8::Intercepted Query(uint32_t index, PropertyInfo<v8::Integer> info) {
    if (index >= CallOnHolder<kLength>(info)) return v8::Intercepted::kNo;
    info.GetReturnValue().Set(int32_t{v8::ReadOnly});
    return v8::Intercepted::kYes;
  }
  static v8::Intercepted Delete(uint32_t index, PropertyInfo<v8::Boolean> info) {
    info.GetReturnValue().Set(index >= CallOnHolder<kLength>(info));
    return v8::Intercepted::kYes;
  }
  static void Enumerate(PropertyInfo<v8::Array> info) {
    info.GetReturnValue().Set(IndicesBelow(info.GetIsolate(), CallOnHolder<kLength>(info)));
  }
  static void Install(TemplateBuilder& builder) {
    builder.Template()->InstanceTemplate()->SetHandler(
        v8::IndexedPropertyHandlerConfiguration(Get, RefuseIndexedAssignment, Query, Delete, Enumerate));
    AddArrayIterator(builder);
  }
};

// `list[index]`, and with it `for...of`.
template <auto kLength, auto kItem>
constexpr MemberSpec IndexedGetter() {
  return Special(IndexedHandler<kLength, kItem>::Install);
}

// `iterable<T>` on an interface with an indexed getter: entries(), keys(), values() and forEach().
constexpr MemberSpec ValueIterable() { return Special(AddArrayMethods); }

// `kGet` takes an Atom, and gives null for a name that is not there.
template <auto kGet, auto kNames, auto kSet, auto kDelete, bool kOverrides>
struct NamedHandler {
  static constexpr bool kWritable = !std::is_null_pointer_v<decltype(kSet)>;

  template <typename Info>
  static Atom NameOf(v8::Local<v8::Name> name, const Info& info) {
    return ToAtom(info.GetIsolate(), name.As<v8::String>());
  }
  static v8::Intercepted Get(v8::Local<v8::Name> name, PropertyInfo<v8::Value> info) {
    const auto item = CallOnHolder<kGet>(info, NameOf(name, info));
    if (!item) return v8::Intercepted::kNo;
    SetResult(CallSite(info.GetIsolate()), info.GetReturnValue(), item);
    return v8::Intercepted::kYes;
  }
  static v8::Intercepted Query(v8::Local<v8::Name> name, PropertyInfo<v8::Integer> info) {
    if (!CallOnHolder<kGet>(info, NameOf(name, info))) return v8::Intercepted::kNo;
    info.GetReturnValue().Set(int32_t{kWritable ? v8::None : v8::DontEnum | v8::ReadOnly});
    return v8::Intercepted::kYes;
  }
  static void Enumerate(PropertyInfo<v8::Array> info) {
    const Value names = ToV8(CallSite(info.GetIsolate()), CallOnHolder<kNames>(info));
    info.GetReturnValue().Set(names.As<v8::Array>());
  }
  static v8::Intercepted Set(v8::Local<v8::Name> name, Value value, PropertyInfo<void> info) {
    CallSite site(info.GetIsolate());
    DomString text;
    if (!FromV8(site, value, text)) return v8::Intercepted::kYes;
    if (const DomResult<void> result = CallOnHolder<kSet>(info, NameOf(name, info), text); !result) {
      site.Throw(result.error());
    }
    return v8::Intercepted::kYes;
  }
  static v8::Intercepted Delete(v8::Local<v8::Name> name, PropertyInfo<v8::Boolean> info) {
    if (!CallOnHolder<kGet>(info, NameOf(name, info))) return v8::Intercepted::kNo;
    CallOnHolder<kDelete>(info, NameOf(name, info));
    info.GetReturnValue().Set(true);
    return v8::Intercepted::kYes;
  }
  // V8 takes a name such as "7" for an index, which to a map of strings is just another name.
  template <auto kHandler, typename... Arguments>
  static v8::Intercepted ByIndex(uint32_t index, Arguments... arguments) {
    const std::string name = std::to_string(index);
    return kHandler(v8::String::NewFromUtf8(v8::Isolate::GetCurrent(), name.c_str()).ToLocalChecked(), arguments...);
  }
  static void Install(TemplateBuilder& builder) {
    v8::NamedPropertyHandlerConfiguration handlers(Get, nullptr, Query);
    if constexpr (!std::is_null_pointer_v<decltype(kNames)>) handlers.enumerator = Enumerate;
    if constexpr (kWritable) {
      handlers.setter = Set;
      handlers.deleter = Delete;
    }
    handlers.flags = static_cast<v8::PropertyHandlerFlags>(
        std::to_underlying(v8::PropertyHandlerFlags::kOnlyInterceptStrings) |
        std::to_underlying(kOverrides ? v8::PropertyHandlerFlags::kNone : v8::PropertyHandlerFlags::kNonMasking));
    builder.Template()->InstanceTemplate()->SetHandler(handlers);
    if constexpr (kWritable) {
      builder.Template()->InstanceTemplate()->SetHandler(
          v8::IndexedPropertyHandlerConfiguration(ByIndex<Get>, ByIndex<Set>, ByIndex<Query>, ByIndex<Delete>));
    }
  }
};

// `collection.name`, for the names that no member has. `kNames` lists them, and may be left out.
template <auto kGet, auto kNames = nullptr>
constexpr MemberSpec NamedGetter() {
  return Special(NamedHandler<kGet, kNames, nullptr, nullptr, false>::Install);
}

// [LegacyOverrideBuiltIns]: the names hide members, at a cost to each access of any property.
template <auto kGet, auto kNames = nullptr>
constexpr MemberSpec OverridingNamedGetter() {
  return Special(NamedHandler<kGet, kNames, nullptr, nullptr, true>::Install);
}

// A map of strings such as `dataset`. `kSet` takes an Atom and a DomString, and returns a DomResult<void>.
// `kOverrides` says whether its names hide members.
template <auto kGet, auto kNames, auto kSet, auto kDelete, bool kOverrides = true>
constexpr MemberSpec NamedProperties() {
  return Special(NamedHandler<kGet, kNames, kSet, kDelete, kOverrides>::Install);
}

}  // namespace bulkhead::bindings
