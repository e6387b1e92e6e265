#pragma once

#include <string>

#include "renderer_process/css/properties/property.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::css {

// What getComputedStyle() reports: the computed value, or for some properties the one that layout used. Empty for an
// element outside its document. https://drafts.csswg.org/cssom/#resolved-values
std::string ResolvedValue(dom::Element& element, PseudoElement pseudo, const Property& property);

}  // namespace bulkhead::css
