#pragma once

#include <expected>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/unique_fd.h"

namespace bulkhead::browser {

// A download on the disk, for the `file` thread. It has a name of its own until it is whole, and is removed if it is
// destroyed before that. Errors are strerror()'s.
class DownloadFile {
 public:
  DownloadFile(std::filesystem::path folder, const std::string& id)
      : folder_(std::move(folder)), partial_(folder_ / (id + ".part")) {}
  ~DownloadFile();
  DownloadFile(const DownloadFile&) = delete;
  DownloadFile& operator=(const DownloadFile&) = delete;

  std::expected<void, std::string> Append(std::string_view bytes);
  // Gives it `name`, or "name (1)" and so on if that is taken. Returns its path.
  std::expected<std::string, std::string> Finish(const std::string& name);

 private:
  const std::filesystem::path folder_;
  const std::filesystem::path partial_;
  UniqueFd fd_;
};

}  // namespace bulkhead::browser
