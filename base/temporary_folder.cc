#include "base/temporary_folder.h"

#include <cstdlib>
#include <string>
#include <utility>

namespace bulkhead {

TemporaryFolder::TemporaryFolder(std::string_view purpose) {
  std::error_code error;
  std::string pattern = std::filesystem::temp_directory_path(error) / ("bulkhead-" + std::string(purpose) + "-XXXXXX");
  if (!error && mkdtemp(pattern.data())) path_ = pattern;
}

void TemporaryFolder::Remove() {
  std::error_code error;
  std::filesystem::remove_all(std::exchange(path_, {}), error);
}

}  // namespace bulkhead
