#pragma once

#include "base/unique_fd.h"

namespace bulkhead::network {

// Serves the browser and its documents on the calling thread, until the browser's channel closes.
void Run(UniqueFd browser_channel);

}  // namespace bulkhead::network
