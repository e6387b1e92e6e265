#pragma once

#include <string>
#include <string_view>

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

// In UTF-8. Style must be up to date. https://w3c.github.io/accname/
std::string AccessibleNameOf(dom::Element& element, std::string_view role);

// With each run of white space as one space, and none at the ends.
std::string AsFlatText(std::string_view text);

}  // namespace bulkhead::html
