#pragma once

#include "base/time.h"
#include "network_service/loader/fetch_request.h"

namespace bulkhead::network {

// Whether the page may know how long the phases of this hop took. https://fetch.spec.whatwg.org/#concept-tao-check
bool PassesTimingAllowCheck(const FetchRequest& request, const HttpHeaders& response);

// For the hop whose head has just come.
proto::NetworkTiming TimingOf(const FetchRequest& request, TimeTicks hop_start, const proto::Connection& connection);

}  // namespace bulkhead::network
