#include "base/child_process.h"
#include "network_service/network_main.h"

void bulkhead::BulkheadChildMain(int channel, const char*) { network::Run(UniqueFd(channel)); }
