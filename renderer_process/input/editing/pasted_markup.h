#pragma once

#include "renderer_process/dom/document.h"

namespace bulkhead::input {

// Returns a fragment. What is pasted may come from another site, so with `cleans` it keeps only the elements and
// attributes of plain content, and nothing that could run. https://w3c.github.io/clipboard-apis/#security-pasting-html
dom::Node& ParseInsertedMarkup(dom::Document& document, DomStringView markup, bool cleans);

// By the names of its children, which have no style yet.
bool HasBlockMarkup(const dom::Node& fragment);

}  // namespace bulkhead::input
