#include "browser_process/downloads/download_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/files.h"

namespace bulkhead::browser {

DownloadFile::~DownloadFile() {
  if (fd_) unlink(partial_.c_str());
}

std::expected<void, std::string> DownloadFile::Append(std::string_view bytes) {
  if (!fd_) {
    std::error_code ignored;  // open() will say.
    std::filesystem::create_directories(folder_, ignored);
    fd_.Reset(open(partial_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  }
  if (!fd_ || !WriteAll(fd_.Get(), bytes)) return std::unexpected(std::strerror(errno));
  return {};
}

std::expected<std::string, std::string> DownloadFile::Finish(const std::string& name) {
  const std::filesystem::path wanted = name;
  for (int copy = 0;; ++copy) {
    const std::string mark = copy == 0 ? "" : " (" + std::to_string(copy) + ")";
    const std::filesystem::path path = folder_ / (wanted.stem().native() + mark + wanted.extension().native());
    // The empty file claims the name, on any file system, so that the rename replaces nothing of the user's.
    if (!UniqueFd(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666))) {
      if (errno == EEXIST) continue;
    } else if (std::rename(partial_.c_str(), path.c_str()) == 0) {
      fd_.Reset();
      return path.native();
    }
    return std::unexpected(std::strerror(errno));
  }
}

}  // namespace bulkhead::browser
