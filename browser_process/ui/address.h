#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/url/url.h"

// Between the text of the address bar and URLs. Nothing here asks the network.
namespace bulkhead::browser {

inline constexpr std::string_view kDefaultSearchUrl = "https://html.duckduckgo.com/html/?q=%s";

// Absent if the text is to be searched for.
std::optional<Url> UrlOfTypedText(std::string_view text);

// `pattern` has "%s" where the words go. Absent unless it makes an HTTP URL whose host the words cannot change.
std::optional<Url> UrlOfSearch(std::string_view pattern, std::string_view words);

// Without a user name or a password. A host name stays in Punycode unless it cannot pass for another.
std::string FormatForDisplay(Url url);

}  // namespace bulkhead::browser
