#include "browser_process/navigation/local_file.h"

#include <filesystem>

#include "base/files.h"
#include "base/http/mime_sniffing.h"
#include "base/url/percent_encoding.h"

namespace bulkhead::browser {

std::expected<LocalFile, std::string> ReadLocalFile(const Url& url, FileAccess access) {
  const std::string path = PercentDecode(url.Pathname());
  if (!url.Hostname().empty() || path.contains('\0')) return std::unexpected("net::ERR_INVALID_URL");
  std::error_code error;
  const std::filesystem::file_type type = std::filesystem::status(path, error).type();
  if (type == std::filesystem::file_type::not_found) return std::unexpected("net::ERR_FILE_NOT_FOUND");
  if (!error && access == FileAccess::kRegularFilesOnly && type != std::filesystem::file_type::regular) {
    return std::unexpected("net::ERR_ACCESS_DENIED (not a regular file)");
  }
  std::expected<std::string, std::string> bytes = ReadFile(path);
  if (!bytes) return std::unexpected("net::ERR_ACCESS_DENIED (" + bytes.error() + ")");
  return LocalFile{MimeTypeOfFile(path, *bytes), std::move(*bytes)};
}

}  // namespace bulkhead::browser
