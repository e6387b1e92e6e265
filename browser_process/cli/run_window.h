#pragma once

#include <optional>

#include "browser_process/cli/options.h"

namespace bulkhead::browser {

// Runs until the window is closed. Absent if none can be opened, and the run should go on without.
std::optional<ExitStatus> RunWindow(const Options& options);

}  // namespace bulkhead::browser
