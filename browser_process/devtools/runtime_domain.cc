// The browser's half of the Runtime and DOM domains: it finds the world that a command means, and the renderer's
// inspector::Agent does the rest. https://chromedevtools.github.io/devtools-protocol/tot/Runtime/

#include <boost/json/serialize.hpp>

#include "browser_process/devtools/inspected_tab.h"
#include "browser_process/devtools/server.h"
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
  call.Reply();
}

FrameHost::ResultCallback AnswerFromRenderer(const Server& server, Call call) {
  return [&server, call = std::move(call)](const auto& result) mutable {
    if (!result) return call.Fail(result.error().message, result.error().code);
    // Checked, or a renderer could close the object early and write the rest of the message itself.
    std::optional<json::value> parsed = ParseJson(*result);
    if (!parsed || !parsed->is_object()) return call.Fail("The renderer's answer is not a JSON object");
    // A renderer knows frames by their numbers.
    boost::system::error_code absent;
    json::value* frame_id = parsed->find_pointer("/node/frameId", absent);
    if (!frame_id || !frame_id->is_int64()) return call.ReplyWithJson(*result);
    *frame_id = server.IdOfFrame(FrameId{static_cast<uint32_t>(frame_id->get_int64())});
    call.Reply(parsed->get_object());
  };
}

struct Destination {
  FrameHost* frame;  // Null if the context or object is of a document that has gone.
  uint32_t world = 0;
};

// An object's id starts with that of its document.
Destination FindDestination(const InspectedPage& page, std::optional<int> context_id,
                            const std::optional<std::string>& object_id) {
  if (!context_id && !object_id) return {&page.Frame()};
  const uint32_t document = object_id ? std::strtoul(object_id->c_str(), nullptr, 10) : 0;
  if (!context_id && !document) return {&page.Frame()};
  for (const InspectedFrame* frame : page.Frames()) {
    if (const auto* context = context_id ? frame->FindContext(*context_id) : nullptr)
      return {&frame->Host(), context->world};
    if (!context_id && frame->Host().DocumentId() == NavigationId{document}) return {&frame->Host()};
  }
  return {nullptr};
}

// `context_param` names the execution context, unless it is absent and the command names an object or means the page.
Method RendererMethod(std::string_view name, std::string_view context_param = {}) {
  return {name, true, [name, context_param](Session& session, Call call, const json::object& params) {
            if (!session.Page().Frame().Renderer()) return call.Fail("Target crashed");
            std::optional<int> context_id;
            std::optional<std::string> object_id;
            const json::value* object =
                params.if_contains(params.contains("promiseObjectId") ? "promiseObjectId" : "objectId");
            if (!ReadParam(params.if_contains(context_param), context_id) || !ReadParam(object, object_id)) {
              return call.Fail("Invalid parameters: an id is of the wrong type", kInvalidParams);
            }
            const Destination destination = FindDestination(session.Page(), context_id, object_id);
            if (!destination.frame) return call.Fail("Cannot find context with specified id");
            destination.frame->SendInspectorCommand(name, json::serialize(params), destination.world,
                                                    AnswerFromRenderer(session.GetServer(), std::move(call)));
          }};
}

void GetFrameOwner(Session& session, Call call, const std::string& frame_id) {
  const InspectedFrame* frame = session.Page().GetInspectedTab().FindFrame(frame_id);
  if (!frame || !frame->Host().Parent()) return call.Fail("Frame with the given id was not found.");
  frame->Host().Parent()->SendInspectorCommand(
      "DOM.getFrameOwner", json::serialize(json::object{{"frameId", std::to_underlying(frame->Host().Id())}}), 0,
      AnswerFromRenderer(session.GetServer(), std::move(call)));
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
      PageMethod("DOM.getFrameOwner", GetFrameOwner, {"frameId"}),
      RendererMethod("DOM.describeNode"),
      RendererMethod("DOM.resolveNode", "executionContextId"),
  };
}

}  // namespace bulkhead::browser::devtools
