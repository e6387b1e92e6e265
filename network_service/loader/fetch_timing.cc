#include "network_service/loader/fetch_timing.h"

#include <algorithm>
#include <chrono>

namespace bulkhead::network {

bool PassesTimingAllowCheck(const FetchRequest& request, const HttpHeaders& response) {
  if (request.is_navigation || request.tainting == proto::ResponseHead::BASIC) return true;
  const std::vector<std::string> allowed = response.GetAndSplit("Timing-Allow-Origin");
  return std::ranges::contains(allowed, "*") || std::ranges::contains(allowed, request.SerializedOrigin());
}

proto::NetworkTiming TimingOf(const FetchRequest& request, TimeTicks hop_start, const proto::Connection& connection) {
  const int64_t start = hop_start.time_since_epoch() / std::chrono::microseconds(1);
  const proto::Connection::Timing& phases = connection.timing();
  // A phase that did not happen takes no time.
  const auto moment = [&](double milliseconds, bool did_happen = true) {
    return did_happen ? std::max(start, static_cast<int64_t>(phases.start() * 1e6 + milliseconds * 1e3)) : start;
  };
  const bool is_new = !phases.is_reused();
  proto::NetworkTiming timing;
  timing.set_hop_start(start);
  timing.set_resolved(moment(phases.resolved(), is_new));
  if (request.http.url.Scheme() == "https") timing.set_tls_start(moment(phases.connected(), is_new));
  timing.set_connected(moment(std::max(phases.connected(), phases.secured()), is_new));
  timing.set_request_start(moment(phases.sending()));
  timing.set_response_start(moment(phases.head_begun()));
  timing.set_protocol(connection.protocol());
  timing.set_is_from_cache(connection.is_from_cache());
  if (!request.is_navigation || !request.was_sent_across_origins) timing.set_redirect_count(request.redirect_count);
  return timing;
}

}  // namespace bulkhead::network
