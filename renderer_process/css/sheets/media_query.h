#pragma once

#include "base/geometry.h"
#include "renderer_process/css/syntax/token_stream.h"

namespace bulkhead::css {

// Whether any query in the list holds for a screen of this size. An empty list always does.
// https://drafts.csswg.org/mediaqueries-4/
bool MatchesMediaQueryList(TokenStream list, SizeF viewport);

}  // namespace bulkhead::css
