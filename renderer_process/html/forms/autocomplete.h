#pragma once

#include <string>

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

// A control's autocomplete attribute in its normal form, or nothing if it does not parse.
// https://html.spec.whatwg.org/#idl-exposed-autofill-value
std::string AutofillValue(const dom::Element& control);

}  // namespace bulkhead::html
