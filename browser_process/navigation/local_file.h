#pragma once

#include <expected>
#include <string>

#include "base/url/url.h"

namespace bulkhead::browser {

struct LocalFile {
  std::string mime_type;
  std::string bytes;
};

// The user may name a pipe, such as /dev/stdin. A page may not, since reading one can take for ever.
enum class FileAccess : bool { kRegularFilesOnly, kAnything };

// Reads a file: URL, on the `file` thread. The error is like "net::ERR_FILE_NOT_FOUND".
std::expected<LocalFile, std::string> ReadLocalFile(const Url& url, FileAccess access);

}  // namespace bulkhead::browser
