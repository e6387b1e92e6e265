#pragma once

#include <string>
#include <string_view>

namespace bulkhead::browser {

// For text between the tags of a page that the browser writes. It is not enough for an attribute.
inline std::string AsMarkupText(std::string_view text) {
  std::string markup;
  for (const char c : text) c == '<' ? markup.append("&lt;") : c == '&' ? markup.append("&amp;") : markup.append(1, c);
  return markup;
}

}  // namespace bulkhead::browser
