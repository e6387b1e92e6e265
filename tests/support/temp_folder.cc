#include "tests/support/temp_folder.h"

#include <cstdlib>
#include <filesystem>

#include "base/check.h"
#include "base/files.h"

namespace bulkhead::testing {

TempFolder::TempFolder() : path_(std::filesystem::temp_directory_path() / "bulkhead-test-XXXXXX") {
  CHECK(mkdtemp(path_.data()));
}

TempFolder::~TempFolder() {
  std::error_code error;
  std::filesystem::remove_all(path_, error);
}

std::string TempFolder::Write(std::string_view name, std::string_view contents) const {
  const std::filesystem::path path = PathOf(name);
  std::filesystem::create_directories(path.parent_path());
  CHECK(WriteFileAtomically(path, contents).has_value());
  return path;
}

}  // namespace bulkhead::testing
