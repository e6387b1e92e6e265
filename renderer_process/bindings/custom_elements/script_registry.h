#pragma once

#include <unordered_map>

#include "renderer_process/bindings/custom_elements/script_definition.h"
#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/dom/custom_elements/registry.h"

namespace bulkhead::bindings {

struct ElementDefinitionOptions {
  Atom extends = {};
};

// `window.customElements`.
class ScriptRegistry final : public dom::CustomElementRegistry {
 public:
  static ScriptRegistry& Of(dom::Document& document);

  using CustomElementRegistry::CustomElementRegistry;
  void Trace(Visitor* visitor) const override;

  DomResult<void> Define(web::ScriptRealm& realm, Atom name, Value constructor,
                         const ElementDefinitionOptions& options);
  std::optional<Value> Get(Atom name) const;
  DomResult<Nullable<Atom>> GetName(Value constructor) const;
  DomResult<web::Promise*> WhenDefined(web::ScriptRealm& realm, Atom name);

  ScriptDefinition* FindByConstructor(Value constructor) const;

 private:
  std::unordered_multimap<int, Member<ScriptDefinition>> by_constructor_;  // Keyed by its identity hash.
  std::unordered_map<Atom, Member<web::Promise>> awaited_;
  bool is_defining_ = false;
};

// [HTMLConstructor]: what `super()` calls in a custom element's class.
// https://html.spec.whatwg.org/#html-element-constructors
void ConstructHtmlElement(const CallInfo& info);

}  // namespace bulkhead::bindings
