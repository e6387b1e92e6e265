#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace bulkhead::text {

// A web font that is, or says that it will unpack to, more than this is refused.
inline constexpr size_t kMaxWebFontSize = size_t{128} << 20;

// The OpenType font in a WOFF or WOFF2 file, or the bytes themselves if they are neither. Absent if it is damaged.
std::optional<std::string> UnpackFont(std::string bytes);

}  // namespace bulkhead::text
