#pragma once

#include <string>
#include <vector>

namespace bulkhead::browser {

// The whole life of the browser process. When it returns the exit status, no child is left.
int BrowserMain(std::vector<std::string> arguments);

}  // namespace bulkhead::browser
