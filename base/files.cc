#include "base/files.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>

#include "base/unique_fd.h"

namespace bulkhead {
namespace {

std::unexpected<std::string> SystemError(int code = errno) { return std::unexpected<std::string>(std::strerror(code)); }

// Renaming over a link would replace the link, and not the file that it names.
std::filesystem::path FollowLinks(const std::string& path) {
  std::error_code error;
  const std::filesystem::path target = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  return error ? std::filesystem::path(path) : target;
}

}  // namespace

bool WriteAll(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(fd, bytes.data(), bytes.size()));
    if (count >= 0) {
      bytes.remove_prefix(count);
      continue;
    }
    // Whoever started us may have made our standard output non-blocking.
    if (errno != EAGAIN) return false;
    pollfd writable = {.fd = fd, .events = POLLOUT};
    poll(&writable, 1, -1);
  }
  return true;
}

std::expected<std::string, std::string> ReadFile(const std::string& path) {
  const UniqueFd fd(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!fd) return SystemError();
  constexpr size_t kMaxSize = size_t{1} << 30;
  constexpr const char* kTooLarge = "File too large: the limit is 1 GiB";
  struct stat status = {};
  fstat(fd.Get(), &status);
  if (std::cmp_greater(status.st_size, kMaxSize)) return std::unexpected(kTooLarge);
  std::string bytes;
  bytes.reserve(status.st_size);
  for (std::array<char, 64 * 1024> buffer;;) {
    const ssize_t count = TEMP_FAILURE_RETRY(read(fd.Get(), buffer.data(), buffer.size()));
    if (count < 0) return SystemError();
    if (count == 0) return bytes;
    if (bytes.size() + count > kMaxSize) return std::unexpected(kTooLarge);
    bytes.append(buffer.data(), count);
  }
}

std::expected<void, std::string> WriteFileAtomically(const std::string& path, std::string_view bytes) {
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    // A device or a pipe, such as /dev/stdout, can only be written to.
    const UniqueFd fd(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (!fd || !WriteAll(fd.Get(), bytes)) return SystemError();
    return {};
  }
  const std::filesystem::path target = FollowLinks(path);
  const std::string temporary = target.parent_path() / (".bulkhead-" + std::to_string(getpid()) + ".tmp");
  UniqueFd fd(open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? old.st_mode & 0777 : 0666));
  if (!fd) return SystemError();
  if (WriteAll(fd.Get(), bytes) && close(fd.Release()) == 0 && rename(temporary.c_str(), target.c_str()) == 0)
    return {};
  const int code = errno;
  unlink(temporary.c_str());
  return SystemError(code);
}

std::expected<void, std::string> CheckWritable(const std::string& path) {
  if (struct stat old = {}; stat(path.c_str(), &old) == 0) {
    if (S_ISDIR(old.st_mode)) return SystemError(EISDIR);
    if (access(path.c_str(), W_OK) != 0) return SystemError();
    if (!S_ISREG(old.st_mode)) return {};
  } else if (errno != ENOENT) {
    return SystemError();
  }
  if (access(FollowLinks(path).parent_path().c_str(), W_OK) != 0) return SystemError();
  return {};
}

std::string ExecutableFolder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path(); }

std::string DataPath(std::string_view name) { return ExecutableFolder() + "/../share/bulkhead/" + std::string(name); }

}  // namespace bulkhead
