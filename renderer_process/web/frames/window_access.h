#pragma once

#include <string_view>

#include "renderer_process/dom/navigable.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"

// What a script may do to any frame that it can reach, whatever its origin and its renderer. `caller` is the window of
// that script. https://html.spec.whatwg.org/multipage/nav-history-apis.html#crossoriginproperties-(-o-)
namespace bulkhead::web {

class BrowsingContext;
class ScriptRealm;
class Window;

// https://html.spec.whatwg.org/multipage/web-messaging.html#window-post-message-steps
DomResult<void> PostMessageTo(BrowsingContext& frame, Window& caller, ScriptRealm& realm, ScriptValue& message,
                              std::string_view target_origin, ScriptValue* transfer);

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#dom-window-close
void CloseWindow(BrowsingContext& frame, Window& caller);

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#location-object-navigate
void NavigateByLocation(BrowsingContext& frame, Window& caller, const Url& url, dom::HistoryHandling handling);

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#window-open-steps
DomResult<BrowsingContext*> OpenWindow(Window& caller, const DomString& url, const DomString& target,
                                       std::string_view features);

}  // namespace bulkhead::web
