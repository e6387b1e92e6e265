#pragma once

#include "renderer_process/dom/document_host.h"

namespace bulkhead::bindings {

class Realm;

// https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script
void RunClassicScript(Realm& realm, const dom::ClassicScript& script);
// From inside other script, which gets the exception. Returns false if there was one.
bool RunClassicScriptRethrowing(Realm& realm, const dom::ClassicScript& script);

}  // namespace bulkhead::bindings
