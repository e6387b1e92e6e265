#pragma once

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-directionality
bool IsRightToLeft(const dom::Element& element);

// Whether dir=auto looks at its value. https://html.spec.whatwg.org/#auto-directionality-form-associated-elements
bool HasDirectionalValue(const dom::Element& element);

}  // namespace bulkhead::html
