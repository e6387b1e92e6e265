// Values as text on one line, in the manner of DevTools: {a: 1, b: [2, 'three']}. None of these throws, and
// listing an object's properties calls neither its getters nor its traps.
#pragma once

#include <v8-local-handle.h>

#include <cstdint>
#include <optional>
#include <string>

namespace bulkhead::bindings {

class Realm;

// Absent unless the object is shown as a list: an array, a typed array or a collection of nodes.
std::optional<uint32_t> ListLength(v8::Isolate* isolate, v8::Local<v8::Object> object);

// A string is quoted.
std::string PreviewValue(Realm& realm, v8::Local<v8::Value> value);

// As an argument of console.log(): a string is itself, an error has its stack, and a function is its source.
std::string DescribeArgument(Realm& realm, v8::Local<v8::Value> value);

// What follows "Uncaught ".
std::string DescribeException(Realm& realm, v8::Local<v8::Value> value);

}  // namespace bulkhead::bindings
