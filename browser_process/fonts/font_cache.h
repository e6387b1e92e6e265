#pragma once

#include <optional>

#include "base/temporary_folder.h"
#include "browser_process/fonts/fontconfig_library.h"

namespace bulkhead::browser {

// Where the user's cache folder cannot be written, fontconfig would complain at length of each folder that it scans.
// While this lives it has a temporary one, and if it needs that, the user is told once.
class FontCacheStandIn {
 public:
  FontCacheStandIn(const FontconfigLibrary& library, FcConfig* config);
  ~FontCacheStandIn();

 private:
  std::optional<TemporaryFolder> folder_;
};

}  // namespace bulkhead::browser
