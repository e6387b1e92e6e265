#pragma once

#include <string>

#include "base/unique_fd.h"

namespace bulkhead::network {

// Enters the sandbox, which must leave `site_root` readable.
using SealFunction = void (*)(const std::string& site_root);

// Serves the browser and its documents on the calling thread, until the browser's channel closes. `seal`, if there is
// one, is called before the first request.
void Run(UniqueFd browser_channel, SealFunction seal = nullptr);

}  // namespace bulkhead::network
