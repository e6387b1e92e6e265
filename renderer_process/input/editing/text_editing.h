#pragma once

#include "renderer_process/html/forms/text_control.h"

namespace bulkhead::input {

// What the control takes of `text`, in place of its selection.
DomString AcceptedText(html::TextControl& control, DomStringView text);

}  // namespace bulkhead::input
