#pragma once

#include "renderer_process/dom/document_fragment.h"

namespace bulkhead::html {

// Parses as if at `place`. Unlike those of innerHTML, the fragment's scripts run once they are inserted.
// https://html.spec.whatwg.org/#dom-range-createcontextualfragment
DomResult<dom::DocumentFragment*> ParseRunnableFragment(dom::Node& place, DomStringView markup);

}  // namespace bulkhead::html
