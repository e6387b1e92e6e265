#pragma once

#include <string_view>

#include "base/geometry.h"

namespace bulkhead::css {

// Whether any query in the list holds for a screen of this size. An empty list always does.
// https://drafts.csswg.org/mediaqueries-4/
bool MatchesMediaQueryList(std::string_view text, SizeF viewport);

}  // namespace bulkhead::css
