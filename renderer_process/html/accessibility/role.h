#pragma once

#include <string>

#include "renderer_process/dom/element.h"

// Both need style to be up to date.
namespace bulkhead::html {

// Its `role` attribute, or else what its kind means, or else "generic". https://w3c.github.io/html-aam/
std::string RoleOf(dom::Element& element);

// Whether assistive technology gets nothing of it, or of anything in it. https://w3c.github.io/aria/#tree_exclusion
bool IsSubtreeExcluded(const dom::Element& element);

}  // namespace bulkhead::html
