#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/ascii.h"
#include "tests/support/shared_data.h"

namespace bulkhead::testing {

// One case of an html5lib .dat file: its sections by name, each without its last line feed.
using DatCase = std::map<std::string, std::string, std::less<>>;

inline std::vector<DatCase> ReadDatFile(const std::string& path) {
  std::vector<DatCase> cases;
  std::string* section = nullptr;
  const std::string text = ReadFile(path);
  for (const std::string_view line : Split(text, '\n')) {
    const bool in_data = !cases.empty() && cases.back().size() == 1;
    if (line == "#data" && !in_data) cases.emplace_back();
    if (in_data ? line == "#errors" || line == "#encoding" : line.starts_with('#')) {
      section = &cases.back()[std::string(line.substr(1))];
    } else if (section) {
      section->append(line) += '\n';
    }
  }
  for (DatCase& sections : cases) {
    for (auto& [name, content] : sections) {
      if (content.ends_with('\n')) content.pop_back();
      while (name != "data" && content.ends_with('\n')) content.pop_back();
    }
  }
  return cases;
}

}  // namespace bulkhead::testing
