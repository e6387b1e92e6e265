#pragma once

#include <v8-local-handle.h>
#include <v8-value.h>

#include "renderer_process/dom/document_host.h"

namespace bulkhead::bindings {

class Realm;

// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script
void RunClassicScript(Realm& realm, const dom::ClassicScript& script);
// From inside a ScriptScope or other script, which gets the exception. The value is then empty.
v8::MaybeLocal<v8::Value> EvaluateClassicScript(Realm& realm, const dom::ClassicScript& script);
inline bool RunClassicScriptRethrowing(Realm& realm, const dom::ClassicScript& script) {
  return !EvaluateClassicScript(realm, script).IsEmpty();
}

}  // namespace bulkhead::bindings
