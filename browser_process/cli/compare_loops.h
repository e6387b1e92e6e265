#pragma once

#include "browser_process/cli/options.h"

namespace bulkhead::browser {

// Runs --compare-loops on this thread's loop: one program under three event loops, each in a sandbox.
ExitStatus CompareLoops(const Options& options);

}  // namespace bulkhead::browser
