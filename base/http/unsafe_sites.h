#pragma once

#include <set>
#include <string>
#include <string_view>

#include "base/url/url.h"

namespace bulkhead {

inline constexpr std::string_view kUnsafeSiteError = "net::ERR_BLOCKED_BY_CLIENT (it is on the list of unsafe sites)";

// The list of --unsafe-sites. A host stands for its subdomains too, and a URL for all that start with it, whatever
// their scheme.
class UnsafeSites {
 public:
  UnsafeSites() = default;
  // One host or URL on each line, or the lines of a hosts file. What is neither is passed over.
  explicit UnsafeSites(std::string_view text);

  bool Contains(const Url& url) const;

 private:
  void Add(std::string_view entry);

  std::set<std::pair<std::string, std::string>> hosts_and_paths_;
};

}  // namespace bulkhead
