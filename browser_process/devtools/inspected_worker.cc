#include "browser_process/devtools/inspected_worker.h"

#include <algorithm>
#include <boost/json/serialize.hpp>

#include "browser_process/devtools/inspected_page.h"
#include "ipc/payload.h"

namespace bulkhead::browser::devtools {
namespace {

constexpr int kContextId = 1;
constexpr size_t kMaxRecentBytes = 256 << 10;

}  // namespace

Target InspectedWorker::AsTarget() {
  const bool is_shared = facts_.is_shared() && renderer_.GetSharedWorker();
  return {.type = is_shared ? TargetType::kSharedWorker : TargetType::kWorker, .worker = this};
}

bool InspectedWorker::IsStartedBy(const InspectedPage& page) const {
  return std::ranges::any_of(page.Frames(), [this](const InspectedFrame* frame) {
    return frame->Host().Renderer() == &renderer_ && frame->Host().DocumentId() == NavigationId{facts_.document_id()};
  });
}

void InspectedWorker::Describe(json::object& info) const {
  info["url"] = facts_.url();
  info["title"] = facts_.name().empty() ? facts_.url() : AsJsonText(facts_.name());
  info["attached"] = !sessions_.empty();
  info["browserContextId"] = std::to_string(std::to_underlying(context_));
}

void InspectedWorker::Greet(const Session& session) const {
  if (has_run_script_) session.SendEvent("Inspector.workerScriptLoaded", {});
}

void InspectedWorker::Dispatch(Session& session, Call call, std::string_view method, const json::object& params) {
  if (method == "Runtime.enable") {
    EnableRuntime(session);
  } else if (method == "Runtime.disable") {
    session.enabled.erase(Events::kRuntime);
  } else if (method != "Runtime.runIfWaitingForDebugger") {
    proto::BrowserToRenderer message;
    proto::WorkerInspection& command = *message.mutable_worker_inspection();
    command.set_worker_id(number_);
    command.set_call_id(++last_call_id_);
    command.mutable_command()->set_method(std::string(method));
    ipc::Descriptors region = ipc::WritePayload(json::serialize(params), *command.mutable_command()->mutable_params());
    calls_.emplace(last_call_id_, std::move(call));
    return renderer_.Send(message, std::move(region));
  }
  call.Reply();
}

void InspectedWorker::EnableRuntime(Session& session) const {
  if (!session.enabled.insert(Events::kRuntime).second) return;
  const json::object context = {{"id", kContextId}, {"origin", facts_.url()}, {"name", ""}, {"uniqueId", id_}};
  session.SendEvent("Runtime.executionContextCreated", {{"context", context}});
  for (const Event& event : recent_events_) session.SendEvent(event.method, event.params);
}

void InspectedWorker::OnMessage(const proto::WorkerInspection& message, const ipc::Descriptors& descriptors) {
  if (message.has_reply()) return OnReply(message, descriptors);
  if (message.has_event()) {
    return OnEvent(message.event().method(), ipc::ReadPayload(message.event().params(), descriptors).value_or(""));
  }
  if (!message.has_ran_script() || std::exchange(has_run_script_, true)) return;
  for (const Session* session : sessions_) Greet(*session);
}

void InspectedWorker::OnEvent(const std::string& method, std::string_view params) {
  std::optional<json::value> parsed = ParseJson(params);
  if (!parsed || !parsed->is_object()) return;
  if (method != "Runtime.consoleAPICalled" && method != "Runtime.exceptionThrown") return;
  json::object& event = parsed->get_object();
  event["executionContextId"] = kContextId;
  for (const Session* session : sessions_) {
    if (session->enabled.contains(Events::kRuntime)) session->SendEvent(method, event);
  }
  recent_bytes_ += recent_events_.emplace_back(method, std::move(event), params.size()).size;
  for (; recent_bytes_ > kMaxRecentBytes; recent_events_.pop_front()) recent_bytes_ -= recent_events_.front().size;
}

void InspectedWorker::OnReply(const proto::WorkerInspection& message, const ipc::Descriptors& descriptors) {
  const auto answered = calls_.extract(message.call_id());
  if (!answered) return;
  Call& call = answered.mapped();
  const proto::FrameReply& reply = message.reply();
  if (reply.error_code()) return call.Fail(AsJsonText(reply.error()), reply.error_code());
  const std::string result = ipc::ReadPayload(reply.result(), descriptors).value_or("");
  const std::optional<json::value> parsed = ParseJson(result);
  parsed && parsed->is_object() ? call.ReplyWithJson(result) : call.Fail("The renderer's answer is not a JSON object");
}

}  // namespace bulkhead::browser::devtools
