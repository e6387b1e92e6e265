#pragma once

#include <expected>
#include <string>

#include "network_service/loader/fetch_request.h"

namespace bulkhead::network {

struct FilteredResponse {
  proto::ResponseHead head;
  bool has_body = true;
};

// What may leave this process of a response, or the error if none of it may.
// https://fetch.spec.whatwg.org/#concept-filtered-response
std::expected<FilteredResponse, std::string> FilterResponse(const FetchRequest& request,
                                                            const HttpResponseHead& response);

}  // namespace bulkhead::network
