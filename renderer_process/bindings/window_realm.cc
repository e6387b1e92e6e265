#include "renderer_process/bindings/window_realm.h"

#include "renderer_process/bindings/classic_script.h"
#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/web/window.h"

namespace bulkhead::bindings {

WindowRealm::WindowRealm(web::Window& window, WorldId world) : realm_(&Realm::For(window, world)) {}

WindowRealm::~WindowRealm() = default;

void WindowRealm::RunClassicScript(const dom::ClassicScript& script) { bindings::RunClassicScript(*realm_, script); }

std::optional<DomString> WindowRealm::RunForString(const dom::ClassicScript& script) {
  const ScriptScope scope(*realm_);
  v8::Local<v8::Value> value;
  if (!EvaluateClassicScript(*realm_, script).ToLocal(&value) || !value->IsString()) return std::nullopt;
  return ToDomString(realm_->Isolate(), value.As<v8::String>());
}

dom::EventListener* WindowRealm::CompileEventHandler(dom::EventTarget& target, dom::Element& owner, const Atom& type,
                                                     const DomString& source) {
  return bindings::CompileEventHandler(*realm_, target, owner, type, source);
}

}  // namespace bulkhead::bindings
