#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead::testing {

// The path of a public conformance file or folder, such as "url/urltestdata.json". They are kept outside the
// repository, in ../shared/data; a test calls GTEST_SKIP() when they are absent.
std::optional<std::string> SharedData(std::string_view name);

// The path of a file of the repository.
std::string SourcePath(std::string_view name);

std::string ReadFile(const std::string& path);

// The paths of the files in `folder` whose names end in `suffix`, sorted.
std::vector<std::string> ListFiles(const std::string& folder, std::string_view suffix);

}  // namespace bulkhead::testing
