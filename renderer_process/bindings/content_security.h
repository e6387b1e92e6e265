// Where Content Security Policy meets V8.
#pragma once

#include <v8-forward.h>
#include <v8-local-handle.h>

#include <string>
#include <string_view>

namespace bulkhead::web {
class GlobalScope;
}

namespace bulkhead::bindings {

class Realm;

// Has V8 ask before it compiles a string or WebAssembly.
void GuardCodeGeneration(v8::Isolate* isolate);

// Why the realm may not run `source`, or nothing. The violation is reported.
std::string RefusalToEvaluate(Realm& realm, std::string_view source, bool is_wasm);

// While one exists, no policy forbids that on this thread. DevTools clients depend on eval().
class EvalPermit {
 public:
  EvalPermit();
  ~EvalPermit();
  EvalPermit(const EvalPermit&) = delete;
  EvalPermit& operator=(const EvalPermit&) = delete;
};

// From now on the violations of the global's policies are reported, with the place of the script that is running.
void ReportViolationsTo(web::GlobalScope& global);

}  // namespace bulkhead::bindings
