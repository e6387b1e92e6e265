#pragma once

#include <cstddef>

namespace bulkhead {

// The UTF-16 code units that one origin may keep in localStorage, and again in each tab's sessionStorage.
inline constexpr size_t kStorageQuota = size_t{5} << 20;

}  // namespace bulkhead
