#pragma once

#include <functional>

#include "base/unique_fd.h"

namespace bulkhead::gpu {

// Serves the browser and its renderers on the calling thread, until the browser's channel closes. `seal` enters the
// sandbox, and is told whether a GL driver is loaded. It is called before any renderer is heard.
void Run(UniqueFd browser_channel, std::function<void(bool has_driver)> seal = {});

}  // namespace bulkhead::gpu
