#pragma once

#include <filesystem>
#include <string_view>

namespace bulkhead {

// A new folder that only this user can read. It is removed with all that is in it.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(std::string_view purpose);
  ~TemporaryFolder() { Remove(); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  // Empty if it could not be made, or has been removed.
  const std::filesystem::path& Path() const { return path_; }
  void Remove();

 private:
  std::filesystem::path path_;
};

}  // namespace bulkhead
