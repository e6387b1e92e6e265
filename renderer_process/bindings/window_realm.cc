#include "renderer_process/bindings/window_realm.h"

#include "renderer_process/bindings/classic_script.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {

WindowRealm::WindowRealm(web::Window& window, WorldId world) : realm_(&Realm::For(window, world)) {}

WindowRealm::~WindowRealm() = default;

void WindowRealm::RunClassicScript(const dom::ClassicScript& script) { bindings::RunClassicScript(*realm_, script); }

dom::EventListener* WindowRealm::CompileEventHandler(dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                                     const DomString& source) {
  return bindings::CompileEventHandler(*realm_, target, owner, type, source);
}

}  // namespace bulkhead::bindings
