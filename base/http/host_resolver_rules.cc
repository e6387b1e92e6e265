#include "base/http/host_resolver_rules.h"

#include <fnmatch.h>

#include <algorithm>

#include "base/ascii.h"
#include "base/url/url.h"
#include "base/url/url_parser.h"

namespace bulkhead {
namespace {

std::optional<HostResolverRules::Target> ParseTarget(std::string_view text) {
  HostResolverRules::Target target = {.host = std::string(url_parser::TakeHost(text))};
  UrlRecord record;
  if (target.host.empty() || (!text.empty() && !url_parser::ParsePort(text.substr(1), record))) return std::nullopt;
  target.port = record.port;
  return target;
}

// Only * and ? are wildcards. Brackets belong to an IPv6 address.
bool MatchesHostPattern(std::string pattern, std::string host) {
  for (std::string* text : {&pattern, &host}) std::erase_if(*text, [](char c) { return c == '[' || c == ']'; });
  return fnmatch(pattern.c_str(), host.c_str(), FNM_CASEFOLD) == 0;
}

}  // namespace

std::expected<HostResolverRules, std::string> HostResolverRules::Parse(std::string_view text) {
  HostResolverRules rules;
  for (const std::string_view rule : Split(text, ',')) {
    std::vector<std::string_view> words = Split(TrimAsciiWhitespace(rule), ' ');
    std::erase(words, "");
    if (words.empty()) continue;
    const std::optional<Target> target = words.size() == 3 ? ParseTarget(words[2]) : std::nullopt;
    if (target && EqualsIgnoringAsciiCase(words[0], "MAP")) {
      rules.mappings_.push_back({std::string(words[1]), *target});
    } else if (words.size() == 2 && EqualsIgnoringAsciiCase(words[0], "EXCLUDE")) {
      rules.exclusions_.emplace_back(words[1]);
    } else {
      return std::unexpected("'" + std::string(TrimAsciiWhitespace(rule)) +
                             "' is neither 'MAP pattern host[:port]' nor 'EXCLUDE pattern'");
    }
  }
  return rules;
}

std::optional<HostResolverRules::Target> HostResolverRules::Map(std::string_view host, uint16_t port) const {
  const std::string name(host);
  const auto matches = [&name](const std::string& pattern) { return MatchesHostPattern(pattern, name); };
  if (std::ranges::any_of(exclusions_, matches)) return std::nullopt;
  for (const auto& [pattern, target] : mappings_) {
    if (matches(pattern) || MatchesHostPattern(pattern, name + ':' + std::to_string(port))) return target;
  }
  return std::nullopt;
}

}  // namespace bulkhead
