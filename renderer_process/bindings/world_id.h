#pragma once

#include <cstdint>

namespace bulkhead::bindings {

// Worlds share the DOM but no JavaScript object. The page's own scripts run in the main one.
enum class WorldId : uint32_t { kMain = 0 };

}  // namespace bulkhead::bindings
