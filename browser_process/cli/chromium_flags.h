#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bulkhead::browser {

// Whether clients pass `name` (without its dashes) to Chromium by habit, to switch something that does not exist here.
bool IsIgnoredChromiumFlag(std::string_view name);

// The one of `names` that takes the fewest edits to reach from `name`.
std::string NearestName(std::string_view name, const std::vector<std::string>& names);

}  // namespace bulkhead::browser
