#pragma once

#include <cstdint>

namespace bulkhead {

// The bits of proto::InputEvent::modifiers(), which are the DevTools protocol's.
inline constexpr uint32_t kAltKey = 1;
inline constexpr uint32_t kControlKey = 2;
inline constexpr uint32_t kMetaKey = 4;
inline constexpr uint32_t kShiftKey = 8;

}  // namespace bulkhead
