#pragma once

#include <optional>
#include <string_view>

#include "renderer_process/platform/color.h"

namespace bulkhead::css {

// https://drafts.csswg.org/css-color-4/#named-colors, in any letter case. `transparent` is not one of them.
std::optional<Color> NamedColor(std::string_view name);

// https://drafts.csswg.org/css-color-4/#css-system-colors, with Chromium's light values.
std::optional<Color> SystemColor(std::string_view name, bool is_dark);

}  // namespace bulkhead::css
