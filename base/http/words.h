#pragma once

#include <string_view>
#include <vector>

#include "base/ascii.h"

namespace bulkhead {

// https://infra.spec.whatwg.org/#split-on-ascii-whitespace
inline std::vector<std::string_view> WordsOf(std::string_view list) {
  std::vector<std::string_view> words;
  while (!(list = TrimAsciiWhitespace(list)).empty()) words.push_back(TakeUntil(list, " \t\n\f\r"));
  return words;
}

}  // namespace bulkhead
