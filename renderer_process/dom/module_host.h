#pragma once

#include <functional>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/loader/fetcher.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::dom {

// A JavaScript, JSON or CSS module, whose imports have all arrived. https://html.spec.whatwg.org/#module-script
class ModuleScript : public GcObject {
 public:
  // Why the graph cannot run, such as a SyntaxError in any of its modules. Null if it can.
  virtual ScriptValue* ErrorToRethrow() const = 0;
  // Reports that error or an exception, even one that is thrown after a top-level await.
  // https://html.spec.whatwg.org/#run-a-module-script
  virtual void Run() = 0;
};

// How scripts reach the modules of one global.
class ModuleHost {
 public:
  // It gets null if any fetch failed. It is called from a later task, and never once the global is detached.
  using GraphCallback = std::move_only_function<void(ModuleScript*)>;

  // Of `request`, the URL, the credentials mode, the referrer and its policy, and the metadata count.
  // https://html.spec.whatwg.org/#fetch-a-module-script-tree
  virtual void FetchGraph(const loader::Request& request, GraphCallback done) = 0;
  // For a module whose text is at hand. Unless `is_inline`, it is the module at `script.url`, as a worker's first one
  // is. https://html.spec.whatwg.org/#fetch-an-inline-module-script-graph
  virtual void FetchImportsOf(const ClassicScript& script, bool is_inline, loader::CredentialsMode credentials,
                              GraphCallback done) = 0;
  // Reports its errors. https://html.spec.whatwg.org/#register-an-import-map
  virtual void RegisterImportMap(const DomString& json) = 0;

 protected:
  ~ModuleHost() = default;
};

}  // namespace bulkhead::dom
