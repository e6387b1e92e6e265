#pragma once

#include "renderer_process/dom/module_host.h"

namespace v8 {
class Isolate;
}
namespace bulkhead::web {
class GlobalScope;
}

namespace bulkhead::bindings {

// The modules of a window, a worker or a worklet. They are fetched through the global's client.
dom::ModuleHost& ModulesOf(web::GlobalScope& global);

// Gives an isolate import() and import.meta.
void EnableModules(v8::Isolate* isolate);

}  // namespace bulkhead::bindings
