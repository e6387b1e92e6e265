#pragma once

#include "renderer_process/dom/events/mouse_event.h"

namespace bulkhead::layout {

// https://drafts.csswg.org/cssom-view/#extensions-to-the-mouseevent-interface
double PageX(dom::MouseEvent& event);
double PageY(dom::MouseEvent& event);
// From the target's padding edge.
double OffsetX(dom::MouseEvent& event);
double OffsetY(dom::MouseEvent& event);

}  // namespace bulkhead::layout
