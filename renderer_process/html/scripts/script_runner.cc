#include "renderer_process/html/scripts/script_runner.h"

#include "renderer_process/html/html_document.h"
#include "renderer_process/html/scripts/script_loader.h"

namespace bulkhead::html {
namespace {

void ExecuteFirst(std::deque<Member<ScriptLoader>>& scripts) {
  ScriptLoader& script = *scripts.front();
  scripts.pop_front();
  script.Execute();
}

}  // namespace

ScriptRunner::ScriptRunner(HtmlDocument& document) : document_(&document) {}

void ScriptRunner::Trace(Visitor* visitor) const {
  visitor->Trace(document_);
  visitor->Trace(current_script_);
  TraceAll(visitor, loading_);
  TraceAll(visitor, in_order_);
  TraceAll(visitor, deferred_);
}

void ScriptRunner::Run(dom::Element& element, const dom::ClassicScript& script, bool external) {
  dom::Element* outer_script = current_script_.Get();
  current_script_ = element.IsInShadowTree() ? nullptr : &element;
  external_scripts_running_ += external;
  document_->Host()->RunClassicScript(script);
  external_scripts_running_ -= external;
  current_script_ = outer_script;
}

void ScriptRunner::Run(dom::ModuleScript& module) {
  dom::Element* outer_script = current_script_.Release();
  ++external_scripts_running_;
  module.Run();
  --external_scripts_running_;
  current_script_ = outer_script;
}

void ScriptRunner::RunInOrderScripts() {
  while (!in_order_.empty() && in_order_.front()->IsReady()) ExecuteFirst(in_order_);
}

bool ScriptRunner::RunDeferredScripts() {
  while (!deferred_.empty() && deferred_.front()->IsReady() && !document_->HasStyleSheetBlockingScripts()) {
    ExecuteFirst(deferred_);
  }
  return deferred_.empty();
}

}  // namespace bulkhead::html
