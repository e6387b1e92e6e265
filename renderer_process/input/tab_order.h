#pragma once

#include "renderer_process/html/elements/markup_element.h"

namespace bulkhead::input {

// The element after `from`, or before it. With no `from` it is the first or the last, and past those it is null.
// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation
html::MarkupElement* NextInTabOrder(dom::Document& document, const dom::Element* from, bool backwards);

}  // namespace bulkhead::input
