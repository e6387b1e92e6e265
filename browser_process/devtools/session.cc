#include "browser_process/devtools/session.h"

#include <boost/json/serialize.hpp>

namespace bulkhead::browser::devtools {

void Session::SendEvent(std::string_view method, const json::object& params) const {
  json::object message = {{"method", method}, {"params", params}};
  if (!id_.empty()) message["sessionId"] = id_;
  link_->Send(json::serialize(message));
}

}  // namespace bulkhead::browser::devtools
