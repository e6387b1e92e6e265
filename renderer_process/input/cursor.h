#pragma once

#include <string_view>

#include "renderer_process/dom/element.h"

namespace bulkhead::input {

// A keyword of `cursor`, but never `auto`. https://drafts.csswg.org/css-ui-4/#cursor
std::string_view CursorOver(dom::Element& target, double x, double y);

}  // namespace bulkhead::input
