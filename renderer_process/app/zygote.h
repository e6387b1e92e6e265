#pragma once

#include "base/child_process.h"

namespace bulkhead::app {

// Loads and sets up what all renderers need, and then forks one for each channel that the browser sends. Forking takes
// a tenth of the time of starting afresh, and the renderers share the zygote's memory until they write to it.
// Returns when the browser's socket closes.
void RunZygote(ChildStartup startup);

}  // namespace bulkhead::app
