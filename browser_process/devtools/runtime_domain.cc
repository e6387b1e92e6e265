// The browser's half of the Runtime and DOM domains: it finds the world that a command means, and the renderer's
// inspector::Agent does the rest. https://chromedevtools.github.io/devtools-protocol/tot/Runtime/

#include <boost/json/serialize.hpp>

#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/method.h"
#include "browser_process/process_model/renderer_host.h"

namespace bulkhead::browser::devtools {
namespace {

void EnableRuntime(Session& session, Call call) {
  if (session.enabled.insert(Events::kRuntime).second) session.Page().ReplayContexts(session);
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
  if (std::exchange(session.is_awaited, false)) session.Page().ResumeIfReleased();
}

void TerminateExecution(Session& session, Call call) {
  RendererHost* renderer = session.Page().Frame().Renderer();
  if (!renderer) return call.Fail("Target crashed");
  renderer->InterruptScript();
  call.Reply();
}

void AnswerFromRenderer(Call& call, const std::expected<std::string, FrameHost::CommandError>& result) {
  if (!result) return call.Fail(result.error().message, result.error().code);
  // Checked, or a renderer could close the object early and write the rest of the message itself.
  const std::optional<json::value> parsed = ParseJson(*result);
  parsed && parsed->is_object() ? call.ReplyWithJson(*result) : call.Fail("The renderer's answer is not a JSON object");
}

// `context_param` names the execution context, unless it is absent and the command names an object or means the page.
Method RendererMethod(std::string_view name, std::string_view context_param = {}) {
  return {name, true, [name, context_param](Session& session, Call call, const json::object& params) {
            FrameHost& frame = session.Page().Frame();
            if (!frame.Renderer()) return call.Fail("Target crashed");
            std::optional<int> id;
            if (!ReadParam(params.if_contains(context_param), id))
              return call.Fail("Invalid parameters", kInvalidParams);
            const InspectedPage::ExecutionContext* context = id ? session.Page().FindContext(*id) : nullptr;
            if (id && !context) {
              return call.Fail("Cannot find context with specified id");
            }
            frame.SendInspectorCommand(
                name, json::serialize(params), context ? context->world : 0,
                [call = std::move(call)](const auto& result) mutable { AnswerFromRenderer(call, result); });
          }};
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
      RendererMethod("Runtime.getProperties"),
      RendererMethod("Runtime.releaseObject"),
      RendererMethod("Runtime.releaseObjectGroup"),
      RendererMethod("DOM.describeNode"),
      RendererMethod("DOM.resolveNode", "executionContextId"),
  };
}

}  // namespace bulkhead::browser::devtools
