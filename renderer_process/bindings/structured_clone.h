// V8 writes and reads the language's own types, and these add the web's.
// https://html.spec.whatwg.org/multipage/structured-data.html#safe-passing-of-structured-data
#pragma once

#include <v8-local-handle.h>

#include "renderer_process/platform/script_object.h"
#include "renderer_process/web/messaging/serialized_value.h"

namespace bulkhead::bindings {

class Realm;

// As web::ScriptRealm describes them.
web::SerializedValue* SerializeWithTransfer(Realm& realm, ScriptValue& value, ScriptValue* transfer);
ScriptValue* DeserializeWithTransfer(Realm& realm, web::SerializedValue& serialized);
std::string SerializeAlone(Realm& realm, ScriptValue& primitive);

v8::Local<v8::Value> CloneOrNull(Realm& realm, v8::Local<v8::Value> value);

}  // namespace bulkhead::bindings
