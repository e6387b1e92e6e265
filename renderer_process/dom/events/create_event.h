#pragma once

#include "renderer_process/dom/events/event.h"
#include "renderer_process/platform/dom_error.h"

namespace bulkhead::dom {

// https://dom.spec.whatwg.org/#dom-document-createevent
DomResult<Event*> CreateEvent(DomStringView interface_name);

}  // namespace bulkhead::dom
