#pragma once

// The web's own [Serializable] objects, as bytes in a structured clone.
// https://html.spec.whatwg.org/multipage/structured-data.html#serializable-objects

#include <v8.h>

#include "renderer_process/platform/script_object.h"
#include "renderer_process/web/messaging/message.h"

namespace bulkhead::bindings {

// False if the object is of no such type, or is in no state to be copied.
bool WriteSerializable(v8::Isolate* isolate, v8::Local<v8::Object> wrapper, v8::ValueSerializer& out,
                       web::Message& message);
// Null if the bytes make no sense.
ScriptObject* ReadSerializable(v8::Isolate* isolate, v8::ValueDeserializer& in, const web::Message& message);

}  // namespace bulkhead::bindings
