#pragma once

#include "renderer_process/inspector/protocol.h"
#include "renderer_process/web/window.h"

namespace bulkhead::inspector {

// Those that can be measured when they are asked for: nothing is counted while the page runs.
// https://chromedevtools.github.io/devtools-protocol/tot/Performance/#method-getMetrics
json::object GetMetrics(web::Window& window);
// Both are for the whole of this thread's isolate.
json::object GetHeapUsage();
json::object CollectGarbage();

}  // namespace bulkhead::inspector
