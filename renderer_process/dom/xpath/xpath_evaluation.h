#pragma once

#include "renderer_process/dom/xpath/xpath_functions.h"
#include "renderer_process/dom/xpath/xpath_syntax.h"

namespace bulkhead::dom::xpath {

// A path that starts from anything but nodes gives no nodes.
Value Evaluate(const Expression& expression, const Context& context);

}  // namespace bulkhead::dom::xpath
