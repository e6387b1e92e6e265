// https://chromedevtools.github.io/devtools-protocol/tot/Runtime/

#include "browser_process/devtools/inspected_tab.h"
#include "browser_process/devtools/renderer_method.h"
#include "browser_process/process_model/renderer_host.h"

namespace bulkhead::browser::devtools {
namespace {

void EnableRuntime(Session& session, Call call) {
  if (session.enabled.insert(Events::kRuntime).second) {
    for (const InspectedFrame* frame : session.Page().Frames()) frame->ReplayContexts(session);
  }
  session.Page().UpdateInspection();
  call.Reply();
}

void DisableRuntime(Session& session, Call call) {
  session.enabled.erase(Events::kRuntime);
  session.Page().UpdateInspection();
  call.Reply();
}

void RunIfWaiting(Session& session, Call call) {
  call.Reply();
  if (std::exchange(session.is_awaited, false)) session.Page().UpdatePause();
}

void TerminateExecution(Session& session, Call call) {
  RendererHost* renderer = session.Page().Frame().Renderer();
  if (!renderer) return call.Fail("Target crashed");
  renderer->InterruptScript();
  session.Page().GetInspectedTab().Dialogs().DismissAll();
  call.Reply();
}

// Without a context, it holds for the page's later documents too.
void AddBinding(Session& session, Call call, const std::string& name, const std::optional<std::string>& world_name,
                std::optional<int> context_id) {
  if (context_id)
    return ForwardToRenderer(session, std::move(call), "Runtime.addBinding",
                             {{"name", name}, {"executionContextId", *context_id}}, "executionContextId");
  proto::Inspection::Binding binding;
  binding.set_name(name);
  if (world_name) binding.set_world(world_name->empty() ? 0 : session.Page().GetInspectedTab().WorldNamed(*world_name));
  if (!std::ranges::contains(session.inspection.bindings(), binding.SerializeAsString(),
                             &proto::Inspection::Binding::SerializeAsString)) {
    *session.inspection.add_bindings() = std::move(binding);
  }
  session.ApplySettings(std::move(call));
}

// As in Chromium, the function stays in the documents that have it.
void RemoveBinding(Session& session, Call call, const std::string& name) {
  auto& bindings = *session.inspection.mutable_bindings();
  bindings.erase(
      std::remove_if(bindings.begin(), bindings.end(), [&name](const auto& binding) { return binding.name() == name; }),
      bindings.end());
  session.ApplySettings(std::move(call));
}

}  // namespace

Domain RuntimeDomain() {
  return {
      PageMethod("Runtime.enable", EnableRuntime),
      PageMethod("Runtime.disable", DisableRuntime),
      AnyMethod("Runtime.runIfWaitingForDebugger", RunIfWaiting),
      PageMethod("Runtime.terminateExecution", TerminateExecution),
      RendererMethod("Runtime.evaluate", "contextId"),
      RendererMethod("Runtime.callFunctionOn", "executionContextId"),
      RendererMethod("Runtime.awaitPromise"),
      RendererMethod("Runtime.getHeapUsage"),
      RendererMethod("HeapProfiler.collectGarbage"),
      RendererMethod("Runtime.getProperties"),
      RendererMethod("Runtime.releaseObject"),
      RendererMethod("Runtime.releaseObjectGroup"),
      PageMethod("Runtime.addBinding", AddBinding, {"name", "executionContextName", "executionContextId"}),
      PageMethod("Runtime.removeBinding", RemoveBinding, {"name"}),
  };
}

}  // namespace bulkhead::browser::devtools
