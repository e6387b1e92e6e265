#pragma once

#include "renderer_process/html/forms/form_control.h"

namespace bulkhead::input {

// For an <input> or a <select>. Only a file input and a drop-down have a picker to show.
// https://html.spec.whatwg.org/#dom-input-showpicker
DomResult<void> ShowPicker(html::FormControl& control);

}  // namespace bulkhead::input
