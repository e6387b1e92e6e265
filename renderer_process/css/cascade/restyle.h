#pragma once

#include "renderer_process/css/cascade/style_resolver.h"
#include "renderer_process/css/style_engine.h"

namespace bulkhead::css {

// Walks down to the elements that invalidation has flagged, gives them new styles, and goes on into their children
// only as far as styles keep changing. Elements with one of `rematches` count as flagged, wherever they are.
// `client` hears of each change, and may be null.
void Restyle(dom::Document& document, StyleResolver& resolver, StyleClient* client, KeyMask rematches);

}  // namespace bulkhead::css
