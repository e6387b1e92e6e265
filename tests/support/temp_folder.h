#pragma once

#include <string>
#include <string_view>

namespace bulkhead::testing {

// A new folder, which is removed with all that is in it.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const std::string& Path() const { return path_; }
  std::string PathOf(std::string_view name) const { return path_ + '/' + std::string(name); }
  // Makes the folders on the way too, and returns the file's path.
  std::string Write(std::string_view name, std::string_view contents) const;

 private:
  std::string path_;
};

}  // namespace bulkhead::testing
