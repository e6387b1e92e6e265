#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead {

// The value of --host-resolver-rules, as in "MAP *.test 127.0.0.1:8080, MAP * ~NOTFOUND, EXCLUDE localhost".
class HostResolverRules {
 public:
  struct Target {
    bool IsNotFound() const { return host == "~NOTFOUND" || host == "^NOTFOUND"; }

    std::string host;
    std::optional<uint16_t> port;
  };

  // The error quotes the first rule that makes no sense.
  static std::expected<HostResolverRules, std::string> Parse(std::string_view text);

  // The first MAP that matches decides, unless any EXCLUDE matches too.
  std::optional<Target> Map(std::string_view host, uint16_t port) const;

 private:
  struct Mapping {
    std::string pattern;
    Target target;
  };

  std::vector<Mapping> mappings_;
  std::vector<std::string> exclusions_;
};

}  // namespace bulkhead
