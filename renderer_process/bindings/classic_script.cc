#include "renderer_process/bindings/classic_script.h"

#include <v8-script.h>

#include "renderer_process/bindings/content_security.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/recording/script_steps.h"

namespace bulkhead::bindings {

void RunClassicScript(Realm& realm, const dom::ClassicScript& script) {
  if (realm.IsDetached()) return;
  const ScriptScope scope(realm);
  RunClassicScriptRethrowing(realm, script);
}

bool RunClassicScriptRethrowing(Realm& realm, const dom::ClassicScript& script) {
  v8::Isolate* isolate = realm.Isolate();
  const v8::ScriptOrigin origin(NewUtf8String(isolate, script.url).ToLocalChecked(), script.line, script.column,
                                /*resource_is_shared_cross_origin=*/!script.muted_errors, /*script_id=*/-1,
                                /*source_map_url=*/{}, /*resource_is_opaque=*/script.muted_errors, /*is_wasm=*/false,
                                /*is_module=*/false, OptionsWithNonce(isolate, script.nonce));
  const v8::Local<v8::String> text = NewString(isolate, script.source).ToLocalChecked();
  v8::ScriptCompiler::Source source(text, origin);
  v8::Local<v8::Script> compiled;
  if (!v8::ScriptCompiler::Compile(realm.Context(), &source).ToLocal(&compiled)) return false;
  if (trace::IsRecordingSteps())
    recording::RecordScriptStart(compiled->GetUnboundScript()->GetId(), origin.ResourceName(), text, script.line + 1);
  return !compiled->Run(realm.Context()).IsEmpty();
}

}  // namespace bulkhead::bindings
