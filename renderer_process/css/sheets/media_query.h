#pragma once

#include <string_view>

#include "base/geometry.h"
#include "renderer_process/css/computed_style.h"
#include "renderer_process/css/sheets/condition.h"
#include "renderer_process/css/values/viewport.h"

namespace bulkhead::css {

// Whether any query in the list holds for a screen of this size. An empty list always does.
// https://drafts.csswg.org/mediaqueries-4/
bool MatchesMediaQueryList(std::string_view text, Viewport viewport);

// One test of an @container rule, such as `width > 20em`. Font-relative units are those of `style`.
Truth TestSizeFeature(TokenStream feature, SizeF size, const ComputedStyle& style);

}  // namespace bulkhead::css
