// A frame's WindowProxy is V8's global proxy. Script holds it, and it forwards to the global object of whichever window
// the frame has now. For a frame in another renderer it forwards to nothing, and every access counts as cross-origin.
// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-windowproxy-exotic-object
#pragma once

namespace bulkhead::web {
class BrowsingContext;
class Window;
}  // namespace bulkhead::web

namespace bulkhead::bindings {

// Gives `frame` another window, or none. If `may_be_held`, script outside the frame may have its proxies, which must
// then follow at once. Otherwise they are dropped, so that the new window need not have a context before it is used.
void ReplaceWindow(web::BrowsingContext& frame, web::Window* window, bool may_be_held);

// `window` has another document. See Window::TakeOver().
void DidReplaceDocument(web::Window& window);

// The window whose script has called us, however indirectly, and the one whose script is outermost on the stack.
// https://html.spec.whatwg.org/multipage/webappapis.html#realms-settings-objects-global-objects
web::Window& IncumbentWindow();
web::Window& EntryWindow();

}  // namespace bulkhead::bindings
