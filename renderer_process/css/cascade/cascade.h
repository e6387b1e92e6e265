#pragma once

#include "renderer_process/css/cascade/matched_rules.h"
#include "renderer_process/css/values/value_context.h"

namespace bulkhead::css {

// Picks the winning declaration of each property among the blocks that matched `pseudo`, and computes its value.
// `parent` is null for the root element. `context` supplies the root's style, the viewport and the document's services.
// https://drafts.csswg.org/css-cascade-5/#value-stages
StylePtr Cascade(const MatchedRules& matched, PseudoElement pseudo, const ComputedStyle* parent, ValueContext context);

}  // namespace bulkhead::css
