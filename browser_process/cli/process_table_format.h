#pragma once

#include <string>

#include "browser_process/process_model/process_table.h"

namespace bulkhead::browser {

std::string FormatProcessesAsText(const ProcessTable& table);
std::string FormatProcessesAsJson(const ProcessTable& table);

}  // namespace bulkhead::browser
