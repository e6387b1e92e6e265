#include "renderer_process/bindings/classic_script.h"

#include <v8-script.h>

#include "renderer_process/bindings/script_origin.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/recording/script_steps.h"

namespace bulkhead::bindings {

void RunClassicScript(Realm& realm, const dom::ClassicScript& script) {
  if (realm.IsDetached()) return;
  const ScriptScope scope(realm);
  EvaluateClassicScript(realm, script);
}

v8::MaybeLocal<v8::Value> EvaluateClassicScript(Realm& realm, const dom::ClassicScript& script) {
  v8::Isolate* isolate = realm.Isolate();
  const v8::ScriptOrigin origin = OriginOfScript(isolate, script, /*is_module=*/false);
  const v8::Local<v8::String> text = NewString(isolate, script.source).ToLocalChecked();
  v8::ScriptCompiler::Source source(text, origin);
  v8::Local<v8::Script> compiled;
  if (!v8::ScriptCompiler::Compile(realm.Context(), &source).ToLocal(&compiled)) return {};
  if (trace::IsRecordingSteps())
    recording::RecordScriptStart(compiled->GetUnboundScript()->GetId(), origin.ResourceName(), text, script.line + 1);
  return compiled->Run(realm.Context());
}

}  // namespace bulkhead::bindings
