// How the protocol describes values and exceptions.
// https://chromedevtools.github.io/devtools-protocol/tot/Runtime/#type-RemoteObject
#pragma once

#include <v8-debug.h>
#include <v8-message.h>

#include <string>
#include <string_view>

#include "renderer_process/inspector/object_table.h"

namespace bulkhead::inspector {

struct WrapOptions {
  static WrapOptions Read(ParamReader& params);

  std::string group = {};
  bool by_value = false;
  bool with_preview = false;
};

// An object or a symbol gets a handle in `objects`, unless it goes by value. Only that can fail.
Outcome<> ToRemoteObject(ObjectTable& objects, bindings::Realm& realm, v8::Local<v8::Value> value,
                         const WrapOptions& options);

// A Runtime.ExceptionDetails, but for its id and its "exception".
json::object DescribeThrow(bindings::Realm& realm, std::string_view text, v8::Local<v8::Value> exception,
                           v8::Local<v8::Message> place);

json::object DescribeStack(v8::Isolate* isolate, v8::Local<v8::StackTrace> stack);

}  // namespace bulkhead::inspector
