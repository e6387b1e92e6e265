#pragma once

#include "renderer_process/dom/navigable.h"

namespace bulkhead::page {

class ActiveDocument;

// Runs the URL's script in `target`, in a task of its own. If it gives a string, that becomes the frame's document.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#navigate-to-a-javascript:-url
void NavigateToJavaScriptUrl(ActiveDocument& target, const dom::NavigationParams& params);

}  // namespace bulkhead::page
