#include "browser_process/fonts/font_cache.h"

#include <unistd.h>

#include <cstdlib>
#include <string>

#include "base/files.h"

namespace bulkhead::browser {
namespace {

bool HasWritableCacheFolder() {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  std::filesystem::path folder = cache && *cache ? cache : home ? std::string(home) + "/.cache" : "";
  if (folder.empty()) return false;
  folder /= "fontconfig";
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  return access(folder.c_str(), W_OK) == 0;
}

}  // namespace

FontCacheStandIn::FontCacheStandIn(const FontconfigLibrary& library, FcConfig* config) {
  if (HasWritableCacheFolder()) return;
  const std::filesystem::path& folder = folder_.emplace("fonts").Path();
  std::string cache;
  for (const char c : (folder / "cache").string()) cache += c == '&' ? "&amp;" : c == '<' ? "&lt;" : std::string(1, c);
  const std::string file = folder / "cache.conf";
  if (!folder.empty() && WriteFileAtomically(file, "<fontconfig><cachedir>" + cache + "</cachedir></fontconfig>")) {
    library.config_parse_and_load(config, reinterpret_cast<const FcChar8*>(file.c_str()), FcFalse);
  }
}

FontCacheStandIn::~FontCacheStandIn() {
  if (!folder_ || access((folder_->Path() / "cache").c_str(), F_OK) != 0) return;
  WriteAll(
      STDERR_FILENO,
      "bulkhead: the cache folder cannot be written, so each start scans the fonts: set XDG_CACHE_HOME to another\n");
}

}  // namespace bulkhead::browser
