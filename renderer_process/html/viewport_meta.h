#pragma once

#include "base/geometry.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {

// The viewport that a phone of that size lays the document out in, and then shrinks or enlarges to fit.
// https://drafts.csswg.org/css-viewport/#viewport-meta
Size MobileViewportOf(const HtmlDocument& document, Size device);

}  // namespace bulkhead::html
