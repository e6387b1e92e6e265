#pragma once

#include <curl/curl.h>

#include <string>
#include <string_view>

namespace bulkhead::network {

inline constexpr std::string_view kProxyWantsCredentials = "net::ERR_PROXY_AUTH_REQUESTED";

// Chromium's name for why a transfer failed, such as "net::ERR_CONNECTION_REFUSED". Scripts match on these.
std::string DescribeCurlError(CURL* handle, CURLcode result);

}  // namespace bulkhead::network
