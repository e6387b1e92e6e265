#pragma once

#include "renderer_process/dom/events/event.h"
#include "renderer_process/platform/dom_error.h"

namespace bulkhead::web {

// https://dom.spec.whatwg.org/#dom-document-createevent
DomResult<dom::Event*> CreateEvent(DomStringView interface_name);

}  // namespace bulkhead::web
