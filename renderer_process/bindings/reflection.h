// Rows for IDL attributes that only mirror a content attribute. They share their callbacks, so a row costs no code.
// The content attribute is the row's name in lower case, unless it is given.
// https://html.spec.whatwg.org/multipage/common-dom-interfaces.html#reflecting-content-attributes-in-idl-attributes
#pragma once

#include <cstdint>

#include "renderer_process/bindings/interface.h"

namespace bulkhead::bindings {

void GetReflectedString(const CallInfo& info);
void GetReflectedUrl(const CallInfo& info);
void GetReflectedEnum(const CallInfo& info);
void GetReflectedBool(const CallInfo& info);
void GetReflectedInt(const CallInfo& info);
void GetReflectedUnsigned(const CallInfo& info);
void GetReflectedTokens(const CallInfo& info);
void SetReflectedString(const CallInfo& info);
void SetReflectedBool(const CallInfo& info);
void SetReflectedInt(const CallInfo& info);
void SetReflectedUnsigned(const CallInfo& info);

constexpr MemberSpec Reflection(const char* name, const char* attribute, v8::FunctionCallback get,
                                v8::FunctionCallback set, int32_t fallback = 0) {
  return {.kind = MemberSpec::Kind::kAttribute,
          .name = name,
          .call = get,
          .set = set,
          .number = fallback,
          .text = attribute};
}

constexpr MemberSpec Reflect(const char* name, const char* attribute = nullptr, MemberFlags flags = kNoFlags) {
  MemberSpec member = Reflection(name, attribute, GetReflectedString, SetReflectedString);
  member.flags = flags;
  return member;
}

constexpr MemberSpec ReflectUrl(const char* name, const char* attribute = nullptr) {
  return Reflection(name, attribute, GetReflectedUrl, SetReflectedString);
}

constexpr MemberSpec ReflectBool(const char* name, const char* attribute = nullptr) {
  return Reflection(name, attribute, GetReflectedBool, SetReflectedBool);
}

constexpr MemberSpec ReflectInt(const char* name, const char* attribute = nullptr, int32_t fallback = 0) {
  return Reflection(name, attribute, GetReflectedInt, SetReflectedInt, fallback);
}

constexpr MemberSpec ReflectUnsigned(const char* name, const char* attribute = nullptr, int32_t fallback = 0) {
  return Reflection(name, attribute, GetReflectedUnsigned, SetReflectedUnsigned, fallback);
}

// `keywords` has the value for a missing attribute, that for an invalid one, and then the valid ones, as in
// "get|get|get|post". Either of the first two may be empty, or "null".
constexpr MemberSpec ReflectEnum(const char* name, const char* attribute, const char* keywords) {
  MemberSpec member = Reflection(name, attribute, GetReflectedEnum, SetReflectedString);
  member.keywords = keywords;
  return member;
}

constexpr MemberSpec ReflectCrossOrigin() {
  return ReflectEnum("crossOrigin", "crossorigin", "null|anonymous|anonymous|use-credentials");
}

constexpr MemberSpec ReflectReferrerPolicy() {
  return ReflectEnum("referrerPolicy", "referrerpolicy",
                     "||no-referrer|no-referrer-when-downgrade|same-origin|origin|strict-origin|"
                     "origin-when-cross-origin|strict-origin-when-cross-origin|unsafe-url");
}

// A DOMTokenList, such as `relList`.
constexpr MemberSpec ReflectTokens(const char* name, const char* attribute) {
  return Reflection(name, attribute, GetReflectedTokens, SetReflectedString);
}

}  // namespace bulkhead::bindings
