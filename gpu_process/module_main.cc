#include "base/child_process.h"
#include "gpu_process/gpu_main.h"

void bulkhead::BulkheadChildMain(int channel, const char*) { gpu::Run(UniqueFd(channel)); }
