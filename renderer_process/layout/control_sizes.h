// The sizes that form controls have whatever they show. https://html.spec.whatwg.org/#widgets
#pragma once

#include <optional>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// Each is for the content box, and absent where the content decides, as it does for all boxes but controls.
std::optional<LayoutUnit> ControlContentWidth(const Box& box);
std::optional<LayoutUnit> ControlContentHeight(const Box& box);

// The room that a drop-down keeps inside its padding, for its arrow and around its label.
Edges DropDownInsets(const Box& box);

}  // namespace bulkhead::layout
