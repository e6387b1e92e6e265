#include "tests/support/shared_data.h"

#include <algorithm>
#include <filesystem>

#include "base/files.h"

namespace bulkhead::testing {

std::optional<std::string> SharedData(std::string_view name) {
  const std::string path = SourcePath("../shared/data/") + std::string(name);
  return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
}

std::string SourcePath(std::string_view name) { return SOURCE_DIR "/" + std::string(name); }

std::string ReadFile(const std::string& path) { return bulkhead::ReadFile(path).value(); }

std::vector<std::string> ListFiles(const std::string& folder, std::string_view suffix) {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (entry.path().native().ends_with(suffix)) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace bulkhead::testing
