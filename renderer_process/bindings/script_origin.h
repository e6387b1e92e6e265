#pragma once

#include <v8-message.h>

#include "renderer_process/dom/document_host.h"

// V8 keeps a script's origin, and hands the options in it to each import() of that script.
namespace bulkhead::bindings {

v8::ScriptOrigin OriginOfScript(v8::Isolate* isolate, const dom::ClassicScript& script, bool is_module);

// The script as far as its options tell: it has neither source nor URL.
dom::ClassicScript ScriptOfOptions(v8::Isolate* isolate, v8::Local<v8::Data> options);

}  // namespace bulkhead::bindings
