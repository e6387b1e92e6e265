#pragma once

#include <filesystem>

namespace bulkhead::testing {

// Asks the system and not our own code, so that a fault of ours fails a test and does not skip it.
inline bool HasEglDriver() { return std::filesystem::exists("/usr/share/glvnd/egl_vendor.d"); }

}  // namespace bulkhead::testing
