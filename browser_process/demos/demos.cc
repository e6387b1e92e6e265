#include "browser_process/demos/demos.h"

#include "browser_process/cli/terminal.h"

namespace bulkhead::browser {

ExitStatus RunDemo(std::string_view name, const Settings& settings) {
  if (name == "crash") return RunCrashDemo(settings);
  if (name == "list") {
    PrintLine("--demo=crash   Crash one of three tabs, with and without separate processes");
    return ExitStatus::kDone;
  }
  PrintProblem("there is no demo called '" + std::string(name) + "'; --demo lists them");
  return ExitStatus::kWrongUsage;
}

}  // namespace bulkhead::browser
