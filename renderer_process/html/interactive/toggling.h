#pragma once

#include "renderer_process/dom/element.h"

// The events of what opens and closes: details, dialogs and popovers.
namespace bulkhead::html {

// False if a listener keeps the element from opening.
bool FireBeforeToggle(dom::Element& element, bool opens);
// Several changes in one task make one event. https://html.spec.whatwg.org/#toggle-task-tracker
void QueueToggleEvent(dom::Element& element, bool opens);

}  // namespace bulkhead::html
