#include "renderer_process/bindings/content_security.h"

#include <v8-context.h>
#include <v8-debug.h>
#include <v8-isolate.h>
#include <v8-primitive.h>

#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/security/violation_report.h"

namespace bulkhead::bindings {
namespace {

constinit thread_local int eval_permits = 0;

// An isolated world's code is not the page's, so the page's policies say nothing of it.
bool MayBeForbiddenToEvaluate(const Realm& realm) {
  return eval_permits == 0 && realm.GetWorldId() == WorldId::kMain && !realm.IsDetached() &&
         !realm.Global().Client()->Fetcher().Policies().IsEmpty();
}

v8::ModifyCodeGenerationFromStringsResult MayCompileString(v8::Local<v8::Context> context, v8::Local<v8::Value> source,
                                                           bool /*is_code_like*/) {
  Realm& realm = Realm::From(context);
  if (!source->IsString() || !MayBeForbiddenToEvaluate(realm)) return {true, {}};
  const std::string refusal = RefusalToEvaluate(realm, ToUtf8(realm.Isolate(), source.As<v8::String>()), false);
  if (!refusal.empty())
    context->SetErrorMessageForCodeGenerationFromStrings(NewClampedString(realm.Isolate(), refusal));
  return {refusal.empty(), {}};
}

bool MayCompileWasm(v8::Local<v8::Context> context, v8::Local<v8::String>) {
  Realm& realm = Realm::From(context);
  const std::string refusal = RefusalToEvaluate(realm, "", /*is_wasm=*/true);
  if (!refusal.empty()) context->SetErrorMessageForWasmCodeGeneration(NewClampedString(realm.Isolate(), refusal));
  return refusal.empty();
}

web::ScriptPlace PlaceOfRunningScript(v8::Isolate* isolate) {
  if (!isolate->InContext()) return {};
  const v8::HandleScope handles(isolate);
  const v8::Local<v8::StackTrace> stack = v8::StackTrace::CurrentStackTrace(isolate, 1);
  if (stack->GetFrameCount() == 0) return {};
  const v8::Local<v8::StackFrame> frame = stack->GetFrame(isolate, 0);
  const v8::Local<v8::String> name = frame->GetScriptName();
  return {name.IsEmpty() ? "" : ToUtf8(isolate, name), frame->GetLineNumber(), frame->GetColumn()};
}

}  // namespace

void GuardCodeGeneration(v8::Isolate* isolate) {
  isolate->SetModifyCodeGenerationFromStringsCallback(MayCompileString);
  isolate->SetAllowWasmCodeGenerationCallback(MayCompileWasm);
}

std::string RefusalToEvaluate(Realm& realm, std::string_view source, bool is_wasm) {
  if (!MayBeForbiddenToEvaluate(realm)) return {};
  const std::string directive = realm.Global().Client()->Fetcher().Policies().RefusesEval(source, is_wasm);
  return directive.empty() ? "" : web::DescribeViolation(is_wasm ? "wasm-eval" : "eval", "script-src", directive);
}

EvalPermit::EvalPermit() { ++eval_permits; }
EvalPermit::~EvalPermit() { --eval_permits; }

void ReportViolationsTo(web::GlobalScope& global) {
  global.Client()->Fetcher().Policies().OnViolation(
      [global = WeakPersistent<web::GlobalScope>(&global)](const loader::Violation& violation) {
        if (global) web::ReportViolation(*global, violation, PlaceOfRunningScript(v8::Isolate::GetCurrent()));
      });
}

}  // namespace bulkhead::bindings
