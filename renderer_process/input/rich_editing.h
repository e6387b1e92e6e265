#pragma once

#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/input/editing.h"

namespace bulkhead::input {

// Edits at the document's selection, inside `host`, which is contenteditable.
void EditContent(html::HtmlElement& host, const EditCommand& command);

}  // namespace bulkhead::input
