#pragma once

#include <string_view>

#include "browser_process/cli/exit_status.h"
#include "browser_process/settings.h"

namespace bulkhead::browser {

// Runs --demo=`name` on this thread's loop. The name "list" lists them.
ExitStatus RunDemo(std::string_view name, const Settings& settings);

ExitStatus RunCrashDemo(Settings settings);

}  // namespace bulkhead::browser
