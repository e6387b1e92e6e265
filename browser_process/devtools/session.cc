#include "browser_process/devtools/session.h"

#include <boost/json/serialize.hpp>

#include "browser_process/devtools/inspected_page.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {

void Session::SendEvent(std::string_view method, const json::object& params) const {
  json::object message = {{"method", method}, {"params", params}};
  if (!id_.empty()) message["sessionId"] = id_;
  link_->Send(json::serialize(message));
}

void Session::ApplySettings(Call call) const {
  Page().UpdateInspection();
  call.Reply();
}

void Session::ReleasePausedRequests() {
  for (const std::string& id : std::exchange(paused_requests, {})) {
    proto::RequestDecision go_on;
    go_on.set_pause_id(id);
    server_.GetBrowser().Network().Decide(std::move(go_on), std::nullopt);
  }
}

std::optional<ContextId> Session::FindContext(const std::optional<std::string>& name, Call& call) const {
  if (!name) return target_.page ? Page().Frame().Context() : ContextId::kDefault;
  for (const auto& [id, context] : server_.GetBrowser().Contexts()) {
    if (std::to_string(std::to_underlying(id)) == *name) return id;
  }
  call.Fail("Failed to find browser context with id " + *name);
  return std::nullopt;
}

}  // namespace bulkhead::browser::devtools
