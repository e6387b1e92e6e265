// JavaScript values as JSON, and back. Half a surrogate pair becomes U+FFFD either way.
#pragma once

#include <v8-local-handle.h>

#include <string_view>

#include "renderer_process/bindings/realm.h"
#include "renderer_process/inspector/protocol.h"

namespace bulkhead::inspector {

// For "returnByValue". It reads enumerable own properties as JSON.stringify() does, but calls no toJSON().
Outcome<json::value> ToJson(bindings::Realm& realm, v8::Local<v8::Value> value);

Outcome<v8::Local<v8::Value>> FromJson(bindings::Realm& realm, const json::value& value);

// What JSON cannot write: "NaN", "Infinity", "-Infinity", "-0", or a BigInt such as "12n".
Outcome<v8::Local<v8::Value>> FromUnserializable(bindings::Realm& realm, std::string_view text);

}  // namespace bulkhead::inspector
