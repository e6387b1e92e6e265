#include "base/http/unsafe_sites.h"

#include <vector>

#include "base/ascii.h"

namespace bulkhead {
namespace {

std::string_view WithoutFinalDot(std::string_view host) { return host.substr(0, host.find_last_not_of('.') + 1); }

std::string PathAndQuery(const Url& url) {
  const std::string_view href = url.HrefWithoutFragment();
  return std::string(href.substr(href.find('/', url.Scheme().size() + 3)));
}

}  // namespace

UnsafeSites::UnsafeSites(std::string_view text) {
  for (std::string_view line : Split(text, '\n')) {
    std::vector<std::string_view> words;
    for (line = TakeUntil(line, "#"); !(line = TrimAsciiWhitespace(line)).empty();)
      words.push_back(TakeUntil(line, " \t"));
    if (words.size() == 1) Add(words[0]);
    // In a hosts file an address comes first, and names like "localhost" are there for another reason.
    for (size_t i = 1; i < words.size(); ++i) {
      if (words[i].contains('.')) Add(words[i]);
    }
  }
}

void UnsafeSites::Add(std::string_view entry) {
  if (entry.starts_with("*.") || entry.starts_with('.')) entry.remove_prefix(entry.find('.') + 1);
  const std::optional<Url> url = Url::Parse((entry.contains("://") ? "" : "http://") + std::string(entry));
  if (url && url->IsHttp()) hosts_and_paths_.emplace(WithoutFinalDot(url->Hostname()), PathAndQuery(*url));
}

bool UnsafeSites::Contains(const Url& url) const {
  if (hosts_and_paths_.empty() || !url.IsHttp()) return false;
  const std::string path = PathAndQuery(url);
  for (std::string host(WithoutFinalDot(url.Hostname()));; host.erase(0, host.find('.') + 1)) {
    for (auto entry = hosts_and_paths_.lower_bound({host, ""}); entry != hosts_and_paths_.end() && entry->first == host;
         ++entry) {
      if (path.starts_with(entry->second)) return true;
    }
    if (!host.contains('.')) return false;
  }
}

}  // namespace bulkhead
