#pragma once

#include <expected>
#include <string>

#include "browser_process/cli/exit_status.h"
#include "browser_process/navigation/navigation.h"

namespace bulkhead::browser {

// What a person means by an argument: a URL, a file, or an address without its "http://".
std::expected<NavigationRequest, Refusal> InterpretUrlArgument(const std::string& argument);

}  // namespace bulkhead::browser
