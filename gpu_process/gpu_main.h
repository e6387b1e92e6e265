#pragma once

#include "base/unique_fd.h"

namespace bulkhead::gpu {

// Serves the browser and its renderers on the calling thread, until the browser's channel closes.
void Run(UniqueFd browser_channel);

}  // namespace bulkhead::gpu
