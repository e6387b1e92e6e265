#include "browser_process/devtools/renderer_method.h"

#include <boost/json/serialize.hpp>

#include "browser_process/devtools/inspected_tab.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

struct Destination {
  FrameHost* frame;  // Null if the context or object is of a document that has gone.
  uint32_t world = 0;
};

Destination FindDestination(const InspectedPage& page, std::optional<int> context_id, uint32_t document) {
  if (!context_id && !document) return {&page.Frame()};
  for (const InspectedFrame* frame : page.Frames()) {
    if (const auto* context = context_id ? frame->FindContext(*context_id) : nullptr)
      return {&frame->Host(), context->world};
    if (!context_id && frame->Host().DocumentId() == NavigationId{document}) return {&frame->Host()};
  }
  return {nullptr};
}

}  // namespace

Method RendererMethod(std::string_view name, std::string_view context_param) {
  return {name, true, [name, context_param](Session& session, Call call, const json::object& params) {
            ForwardToRenderer(session, std::move(call), name, params, context_param);
          }};
}

void ForwardToRenderer(Session& session, Call call, std::string_view name, const json::object& params,
                       std::string_view context_param) {
  if (!session.Page().Frame().Renderer()) return call.Fail("Target crashed");
  std::optional<int> context_id;
  std::optional<std::string> object_id;
  std::optional<double> node_id;
  const json::value* object = params.if_contains(params.contains("promiseObjectId") ? "promiseObjectId" : "objectId");
  if (!ReadParam(params.if_contains(context_param), context_id) || !ReadParam(object, object_id) ||
      !ReadParam(params.if_contains(params.contains("nodeId") ? "nodeId" : "backendNodeId"), node_id) ||
      node_id.value_or(0) < 0 || node_id > 0x1p52) {
    return call.Fail("Invalid parameters: an id is of the wrong type", kInvalidParams);
  }
  // An object's id starts with that of its document, and so does a node's.
  const uint32_t document = object_id ? std::strtoul(object_id->c_str(), nullptr, 10)
                                      : static_cast<uint64_t>(node_id.value_or(0)) / proto::NODE_IDS_PER_DOCUMENT;
  const Destination destination = FindDestination(session.Page(), context_id, document);
  if (!destination.frame)
    return call.Fail(context_id || object_id ? "Cannot find context with specified id" : "No node with given id found");
  if (const json::value* gesture = params.if_contains("userGesture"); gesture && *gesture == true)
    destination.frame->GetTab().Input().NoteUse(*destination.frame);
  destination.frame->SendInspectorCommand(name, json::serialize(params), destination.world,
                                          AnswerFromRenderer(session.GetServer(), std::move(call)));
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

}  // namespace bulkhead::browser::devtools
