#pragma once

#include <optional>

#include "renderer_process/bindings/world_id.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/heap.h"

namespace bulkhead::web {
class Window;
}

namespace bulkhead::bindings {

class Realm;

// One Window in one world, as the page layer sees it. It needs the thread's ScriptEngine. The V8 context is made when
// script first runs, so a page without script never pays for one. Script stops running at Window::Detach().
class WindowRealm {
 public:
  explicit WindowRealm(web::Window& window, WorldId world = WorldId::kMain);
  ~WindowRealm();
  WindowRealm(const WindowRealm&) = delete;
  WindowRealm& operator=(const WindowRealm&) = delete;

  // These do what dom::DocumentHost's members of the same names promise.
  // https://html.spec.whatwg.org/multipage/webappapis.html#run-a-classic-script
  void RunClassicScript(const dom::ClassicScript& script);
  dom::EventListener* CompileEventHandler(dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                          const DomString& source);

  // Runs it likewise, and gives its value if that is a string.
  std::optional<DomString> RunForString(const dom::ClassicScript& script);

  Realm& GetRealm() const { return *realm_; }

 private:
  Persistent<Realm> realm_;
};

}  // namespace bulkhead::bindings
