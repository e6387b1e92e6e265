#pragma once

#include <expected>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "base/url/url.h"

namespace bulkhead::bindings {

// What a page's import maps say that specifiers stand for. https://html.spec.whatwg.org/#import-maps
class ImportMap {
 public:
  // `scope` is empty for the top-level imports, and `address` absent for a value that is no string. The first entry
  // for a specifier stands. Returns what is wrong with the entry, if anything; a bad address blocks its specifier.
  std::optional<std::string> Add(const std::string& scope, const std::string& specifier,
                                 const std::optional<std::string>& address, const Url& base_url);

  // The URL, or why there is none. https://html.spec.whatwg.org/#resolve-a-module-specifier
  std::expected<Url, std::string> Resolve(const std::string& specifier, const Url& base_url);

 private:
  // In descending order, a key comes before each of its prefixes.
  template <typename T>
  using LongestFirst = std::map<std::string, T, std::greater<>>;

  std::expected<Url, std::string> LookUp(const std::string& specifier, const Url& base_url) const;

  LongestFirst<LongestFirst<std::optional<Url>>> scopes_;
  // By base URL and specifier. A later map must not change an answer that has been given.
  std::map<std::pair<std::string, std::string>, Url> resolved_;
};

}  // namespace bulkhead::bindings
