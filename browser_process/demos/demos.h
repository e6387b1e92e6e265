#pragma once

#include <string_view>

#include "browser_process/cli/exit_status.h"
#include "browser_process/settings.h"

namespace bulkhead::browser {

// Runs --demo=`name` on this thread's loop. The name "list" lists them.
ExitStatus RunDemo(std::string_view name, const Settings& settings);

// Each returns whether it got to its end.
bool RunCrashDemo(const Settings& wanted);
bool RunModelsDemo(const Settings& wanted);
bool RunHangDemo(const Settings& wanted);
bool RunLayersDemo(const Settings& wanted);
bool RunPluginDemo(const Settings& wanted);
bool RunChaosDemo(const Settings& wanted, std::optional<uint64_t> chosen_seed);

}  // namespace bulkhead::browser
