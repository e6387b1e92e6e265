#include "renderer_process/css/properties/keyword_names.h"

#include "base/ascii.h"

namespace bulkhead::css {
namespace {

size_t EndOfName(std::string_view names, size_t at) {
  while (at < names.size() && names[at] != ' ' && names[at] != '|') ++at;
  return at;
}

}  // namespace

std::optional<size_t> IndexOfName(std::string_view names, std::string_view word) {
  size_t index = 0;
  for (size_t start = 0; start < names.size();) {
    const size_t end = EndOfName(names, start);
    if (EqualsIgnoringAsciiCase(names.substr(start, end - start), word)) return index;
    if (end < names.size() && names[end] == ' ') ++index;
    start = end + 1;
  }
  return std::nullopt;
}

std::string_view NameAt(std::string_view names, size_t index) {
  for (; index > 0; --index) names.remove_prefix(names.find(' ') + 1);
  return names.substr(0, EndOfName(names, 0));
}

}  // namespace bulkhead::css
