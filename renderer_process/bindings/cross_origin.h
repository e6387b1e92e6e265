// What script sees of a window of another origin. V8 lets it through to the real properties only if both contexts have
// the same security token, which is their origin, or if document.domain has joined them. Otherwise it asks the handlers
// here, which know a short list.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#cross-origin-objects
#pragma once

#include "renderer_process/bindings/interface.h"

namespace bulkhead::bindings {

// Pass these to Special().
void AddCrossOriginWindow(TemplateBuilder& builder);
void AddCrossOriginLocation(TemplateBuilder& builder);

// window.postMessage() and close(), on a window of any origin.
void PostMessageToWindow(const CallInfo& info);
void CloseAnyWindow(const CallInfo& info);

}  // namespace bulkhead::bindings
