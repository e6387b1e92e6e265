#pragma once

#include "browser_process/cli/options.h"

namespace bulkhead::browser {

// Opens a tab for each page, and runs this thread's loop until the results are written or something else quits it.
ExitStatus RunPages(const Options& options);

}  // namespace bulkhead::browser
