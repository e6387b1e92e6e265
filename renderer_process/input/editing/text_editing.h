#pragma once

#include "renderer_process/html/forms/text_control.h"

namespace bulkhead::input {

// What the control takes of `text`, in place of its selection.
DomString AcceptedText(html::TextControl& control, DomStringView text);

// Puts a text that the control has accepted in place of `range`. A date or a time may be typed as its fields come in
// the US, "01022024" or "0230P", and becomes the value once it is whole.
void TypeInto(html::TextControl& control, html::TextControl::Selection range, const DomString& text);

}  // namespace bulkhead::input
