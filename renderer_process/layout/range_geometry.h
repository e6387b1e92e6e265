#pragma once

#include "renderer_process/dom/ranges/range.h"
#include "renderer_process/layout/dom_rect.h"

// These update layout first. https://drafts.csswg.org/cssom-view/#extensions-to-the-range-interface
namespace bulkhead::layout {

DomRectList& RangeClientRects(dom::Range& range);
DomRect& RangeBoundingRect(dom::Range& range);

}  // namespace bulkhead::layout
