#pragma once

#include "base/message_loop.h"
#include "base/unique_fd.h"

namespace bulkhead::app {

enum class Hosting : bool { kOwnProcess, kBrowserThread };

// Makes the calling thread a renderer's main thread, until the browser's channel closes. `seal`, if there is one,
// enters the sandbox, and runs before the first message is read.
void RunRenderer(UniqueFd browser_channel, Hosting hosting, Task seal = {});

}  // namespace bulkhead::app
