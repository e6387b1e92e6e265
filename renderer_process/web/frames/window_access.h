#pragma once

#include <string_view>

#include "renderer_process/dom/navigable.h"
#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"
#include "renderer_process/web/frames/window_features.h"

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

// As in Chromium, the target is chosen from `window`, whose method it is, and only the URL is relative to `entry`.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#window-open-steps
DomResult<BrowsingContext*> OpenWindow(Window& window, const Window& entry, const DomString& url,
                                       const DomString& target, const WindowFeatures& features);

}  // namespace bulkhead::web
