#include "browser_process/cli/result_names.h"

#include <format>

#include "base/ascii.h"
#include "base/url/percent_encoding.h"

namespace bulkhead::browser {

std::string ResultNameOf(const Url& url, size_t number, size_t count) {
  constexpr size_t kMaxNameLength = 100;
  std::string place = url.IsHttp() ? std::string(url.Hostname()) + url.Pathname() : url.Scheme();
  if (url.Scheme() == "file") place = url.Pathname().substr(url.Pathname().rfind('/') + 1);
  if (place.ends_with(".html")) place.resize(place.size() - 5);
  std::string name = std::format("{:0{}}-", number, std::to_string(count).size());
  for (const char character : PercentDecode(place)) {
    if (IsAsciiAlphanumeric(character) || character == '.') {
      name += character;
    } else if (!name.ends_with('-')) {
      name += '-';
    }
  }
  return std::string(Trim(std::string_view(name).substr(0, kMaxNameLength), "-."));
}

}  // namespace bulkhead::browser
