#pragma once

#include <array>

#include "renderer_process/bindings/call_site.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/dom/custom_elements/definition.h"

namespace bulkhead::bindings {

// A custom element's class, and the callbacks that its prototype had when it was defined.
class ScriptDefinition final : public dom::CustomElementDefinition {
 public:
  ScriptDefinition(Realm& realm, v8::Local<v8::Function> constructor);
  void Trace(Visitor* visitor) const override;

  // False once it has thrown. https://html.spec.whatwg.org/#dom-customelementregistry-define
  bool ReadClass(CallSite& site);
  v8::Local<v8::Function> Constructor() const { return constructor_.Get(realm_->Isolate()); }

  dom::Element* Construct(dom::Document& document) override;
  bool ConstructInPlace(dom::Element& element) override;
  void InvokeCallback(dom::Element& element, const dom::CustomElementReaction& reaction) override;

 private:
  bool ReadCallbacks(CallSite& site, v8::Local<v8::Object> prototype, size_t first, size_t end);

  Member<Realm> realm_;
  v8::TracedReference<v8::Function> constructor_;
  std::array<v8::TracedReference<v8::Function>, dom::CustomElementReaction::kUpgrade> callbacks_;
};

}  // namespace bulkhead::bindings
