#pragma once

#include <curl/curl.h>

#include <string>

namespace bulkhead::network {

// Chromium's name for why a transfer failed, such as "net::ERR_CONNECTION_REFUSED". Scripts match on these.
std::string DescribeCurlError(CURL* handle, CURLcode result);

}  // namespace bulkhead::network
