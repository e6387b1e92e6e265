#pragma once

#include <string>
#include <string_view>

#include "base/url/url.h"

namespace bulkhead::browser {

// A navigation that was only stopped, or that was for another program, leaves the old document in place.
bool HasErrorPage(std::string_view error);

// The markup that a tab shows in place of `url`. `error` is like "net::ERR_CONNECTION_REFUSED (a reason)".
std::string ErrorPageFor(const Url& url, std::string_view error);

}  // namespace bulkhead::browser
