#pragma once

#include "renderer_process/html/forms/text_control.h"
#include "renderer_process/input/editing.h"

namespace bulkhead::input {

// Returns false if the command means nothing to this control.
bool EditTextControl(html::TextControl& control, const EditCommand& command);

}  // namespace bulkhead::input
