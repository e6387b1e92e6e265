#pragma once

#include <cstdint>
#include <string_view>

#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/heap.h"

namespace bulkhead::web {
class Window;
}

namespace bulkhead::bindings {

class Realm;

// Worlds share the DOM but no JavaScript object. The page's own scripts run in the main one.
enum class WorldId : uint32_t { kMain = 0 };

// Where a script's text came from.
struct SourcePosition {
  std::string_view url;
  int line = 1;
  int column = 1;
};

// One Window in one world, as the page layer sees it. It needs the thread's ScriptEngine. The V8 context is made when
// script first runs, so a page without script never pays for one. Destroying this detaches it.
class WindowRealm {
 public:
  explicit WindowRealm(web::Window& window, WorldId world = WorldId::kMain);
  ~WindowRealm();
  WindowRealm(const WindowRealm&) = delete;
  WindowRealm& operator=(const WindowRealm&) = delete;

  // Reports an exception to the window, and ends with a microtask checkpoint if no other script is running.
  // `muted_errors` hides the details of a cross-origin script's exceptions from the page.
  // https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script
  void RunClassicScript(const DomString& source, const SourcePosition& position, bool muted_errors = false);

  // CompileEventHandler(...) takes and returns what dom::DocumentHost's member of that name does.

 private:
  Persistent<Realm> realm_;
};

}  // namespace bulkhead::bindings
