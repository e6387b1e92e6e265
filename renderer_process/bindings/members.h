// The rows of an interface's table. Each takes its types from the signature of the function that it names, as
// arguments.h describes, so the class itself needs no V8.
//   {"DOMTokenList", kNoParent, kClass<dom::TokenList>, {
//        Readonly<&dom::TokenList::Length>("length"),
//        Attribute<&dom::TokenList::Value, &dom::TokenList::SetValue>("value", kStringifier),
//        Method<&dom::TokenList::Toggle>("toggle"),
//   }},
#pragma once

#include <v8-exception.h>

#include <type_traits>
#include <utility>

#include "renderer_process/bindings/arguments.h"
#include "renderer_process/bindings/interface.h"
#include "renderer_process/bindings/to_v8.h"
#include "renderer_process/bindings/v8_promise.h"

namespace bulkhead::bindings {

template <auto kFunction, typename Signature, bool kVariadic>
void ConvertAndCall(const CallInfo& info) {
  CallSite site(info);
  typename Signature::template Arguments<kVariadic> arguments;
  if (!arguments.Read(site)) return;
  using Receiver = Signature::Receiver;
  if constexpr (std::is_void_v<Receiver> && std::is_void_v<typename Signature::Result>) {
    arguments.template Call<kFunction>();
  } else if constexpr (std::is_void_v<Receiver>) {
    SetResult(site, info.GetReturnValue(), arguments.template Call<kFunction>());
  } else if constexpr (std::is_void_v<typename Signature::Result>) {
    arguments.template Call<kFunction>(Unwrap<Receiver>(site.Isolate(), info.This()));
  } else {
    SetResult(site, info.GetReturnValue(),
              arguments.template Call<kFunction>(Unwrap<Receiver>(site.Isolate(), info.This())));
  }
}

// An operation that returns a promise never throws: it rejects.
void CallRejectingOnThrow(const CallInfo& info, v8::FunctionCallback callback);

template <auto kFunction, typename Signature, bool kVariadic>
constexpr MemberSpec Operation(MemberSpec::Kind kind, const char* name, MemberFlags flags) {
  v8::FunctionCallback call = ConvertAndCall<kFunction, Signature, kVariadic>;
  if constexpr (std::is_same_v<typename Signature::Result, DomResult<web::Promise*>>) {
    call = [](const CallInfo& info) { CallRejectingOnThrow(info, ConvertAndCall<kFunction, Signature, kVariadic>); };
  }
  const int length = Signature::template Arguments<kVariadic>::kRequired;
  return {.kind = kind, .name = name, .call = call, .number = length, .flags = flags};
}

template <auto kMethod>
constexpr MemberSpec Method(const char* name, MemberFlags flags = kNoFlags) {
  return Operation<kMethod, MethodSignature<kMethod>, false>(MemberSpec::Kind::kOperation, name, flags);
}

// The last parameter is a vector, which takes the remaining arguments.
template <auto kMethod>
constexpr MemberSpec Variadic(const char* name, MemberFlags flags = kNoFlags) {
  return Operation<kMethod, MethodSignature<kMethod>, true>(MemberSpec::Kind::kOperation, name, flags);
}

// `kLonger` is called if there are enough arguments for it.
template <auto kShorter, auto kLonger>
constexpr MemberSpec Overloaded(const char* name) {
  MemberSpec member = Method<kShorter>(name);
  member.call = [](const CallInfo& info) {
    constexpr MemberSpec kFirst = Method<kShorter>("");
    constexpr MemberSpec kSecond = Method<kLonger>("");
    (info.Length() >= kSecond.number ? kSecond : kFirst).call(info);
  };
  return member;
}

// A member of the interface object, or of a namespace.
template <auto kFunction>
constexpr MemberSpec Static(const char* name) {
  return Operation<kFunction, FunctionSignature<kFunction>, false>(MemberSpec::Kind::kStaticOperation, name, kNoFlags);
}

template <auto kFunction>
constexpr MemberSpec StaticVariadic(const char* name) {
  return Operation<kFunction, FunctionSignature<kFunction>, true>(MemberSpec::Kind::kStaticOperation, name, kNoFlags);
}

template <auto kGetter>
constexpr MemberSpec Readonly(const char* name, MemberFlags flags = kNoFlags) {
  return {.kind = MemberSpec::Kind::kAttribute,
          .name = name,
          .call = ConvertAndCall<kGetter, MethodSignature<kGetter>, false>,
          .flags = flags};
}

template <auto kSetter>
constexpr MemberSpec WithSetter(MemberSpec attribute) {
  attribute.set = ConvertAndCall<kSetter, MethodSignature<kSetter>, false>;
  return attribute;
}

template <auto kGetter>
constexpr MemberSpec WithGetter(MemberSpec attribute) {
  attribute.call = Readonly<kGetter>("").call;
  return attribute;
}

template <auto kGetter, auto kSetter>
constexpr MemberSpec Attribute(const char* name, MemberFlags flags = kNoFlags) {
  return WithSetter<kSetter>(Readonly<kGetter>(name, flags));
}

// [Replaceable]: assigning to it hides it behind a plain property.
void ReplaceAttribute(const CallInfo& info);
template <auto kGetter>
constexpr MemberSpec Replaceable(const char* name, MemberFlags flags = kNoFlags) {
  MemberSpec member = Readonly<kGetter>(name, flags);
  member.set = ReplaceAttribute;
  return member;
}

// A string that many objects share and scripts compare, such as `tagName`. It is converted once.
template <auto kGetter>
Value GetSharedName(typename MethodSignature<kGetter>::Receiver& receiver) {
  return IsolateData::Current().Name((receiver.*kGetter)());
}

// [SameObject], for an object that its owner need not keep: it is made at the first read.
void GetSameObject(const CallInfo& info, v8::FunctionCallback make);
template <auto kMake>
constexpr MemberSpec SameObject(const char* name) {
  MemberSpec attribute = Readonly<kMake>(name);
  attribute.call = [](const CallInfo& info) { GetSameObject(info, Readonly<kMake>("").call); };
  return attribute;
}

// A FrozenArray that never changes, and so is the same array at each read.
template <auto kGetter>
constexpr MemberSpec Frozen(const char* name) {
  return SameObject<kGetter>(name);
}

// [PutForwards]: assigning to it assigns to `target` of its value.
void ForwardAssignment(const CallInfo& info);
template <auto kGetter>
constexpr MemberSpec Forwarding(const char* name, const char* target, MemberFlags flags = kNoFlags) {
  MemberSpec member = Readonly<kGetter>(name, flags);
  member.set = ForwardAssignment;
  member.text = target;
  return member;
}

constexpr MemberSpec Constant(const char* name, int32_t value) {
  return {.kind = MemberSpec::Kind::kConstant, .name = name, .number = value};
}

// [Exposed]: the kinds of global that have this interface's name. Without this row only windows do. In the table of a
// global, it says which kind that is.
constexpr MemberSpec Exposed(int exposure) { return {.kind = MemberSpec::Kind::kExposure, .number = exposure}; }

// A mixin, which is an array of rows.
template <size_t kCount>
constexpr MemberSpec Includes(const MemberSpec (&mixin)[kCount]) {
  return {.kind = MemberSpec::Kind::kMixin, .number = kCount, .mixin = mixin};
}

constexpr MemberSpec Special(void (*install)(TemplateBuilder&)) {
  return {.kind = MemberSpec::Kind::kSpecial, .install = install};
}

bool RequireNew(const CallSite& site);
void FinishConstruction(const CallSite& site, ScriptObject& object);
template <typename T>
void FinishConstruction(const CallSite& site, const DomResult<T*>& result) {
  if (!result) site.Throw(result.error());
  // A null result has thrown for itself.
  if (result && *result) FinishConstruction(site, **result);
}

// `kCreate` is a free or static function that returns a T& or a DomResult<T*>, such as New<T, ...>.
template <auto kCreate>
constexpr MemberSpec Constructor() {
  using Arguments = FunctionSignature<kCreate>::template Arguments<false>;
  const v8::FunctionCallback construct = [](const CallInfo& info) {
    CallSite site(info);
    Arguments arguments;
    if (RequireNew(site) && arguments.Read(site)) FinishConstruction(site, arguments.template Call<kCreate>());
  };
  return {.kind = MemberSpec::Kind::kConstructor, .call = construct, .number = Arguments::kRequired};
}

template <typename T, typename... Parameters>
T& New(Parameters... parameters) {
  return *Make<T>(std::forward<Parameters>(parameters)...);
}

// toJSON(), as [Default] defines it: an object with the value of each attribute.
void DefaultToJson(const CallInfo& info);
constexpr MemberSpec ToJson() {
  return {.kind = MemberSpec::Kind::kOperation, .name = "toJSON", .call = DefaultToJson};
}

}  // namespace bulkhead::bindings
