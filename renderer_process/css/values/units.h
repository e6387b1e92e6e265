#pragma once

#include <optional>
#include <string_view>

#include "renderer_process/css/values/quantity.h"

namespace bulkhead::css {

// How much one of a unit is. Absent if there is no such unit.
std::optional<Quantity> OneOfUnit(std::string_view unit, const ValueContext& context);

}  // namespace bulkhead::css
