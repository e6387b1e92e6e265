// Strings between V8 and the DOM. Both keep text as Latin-1 or UTF-16, so a crossing is one copy, or none.
#pragma once

#include <v8-local-handle.h>
#include <v8-primitive.h>

#include <string>
#include <string_view>

#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::bindings {

DomString ToDomString(v8::Isolate* isolate, v8::Local<v8::String> string);
Atom ToAtom(v8::Isolate* isolate, v8::Local<v8::String> string);
// Half a surrogate pair becomes U+FFFD.
std::string ToUtf8(v8::Isolate* isolate, v8::Local<v8::String> string);

// No DomString is longer than V8 allows, so only the second can be empty.
v8::MaybeLocal<v8::String> NewString(v8::Isolate* isolate, const DomString& text);
v8::MaybeLocal<v8::String> NewUtf8String(v8::Isolate* isolate, std::string_view text);
// For UTF-8 that only describes something, such as a script's URL. What V8 cannot hold is cut off.
v8::Local<v8::String> NewClampedString(v8::Isolate* isolate, std::string_view text);

}  // namespace bulkhead::bindings
