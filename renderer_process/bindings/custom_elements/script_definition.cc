#include "renderer_process/bindings/custom_elements/script_definition.h"

#include <v8-function.h>

#include <algorithm>

#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/script_scope.h"
#include "renderer_process/bindings/to_v8.h"
#include "renderer_process/dom/document.h"

namespace bulkhead::bindings {
namespace {

// In the order of the reactions' kinds.
constexpr const char* kLifecycleCallbacks[] = {
    "connectedCallback", "disconnectedCallback",     "connectedMoveCallback",
    "adoptedCallback",   "attributeChangedCallback", "formAssociatedCallback",
    "formResetCallback", "formDisabledCallback",     "formStateRestoreCallback"};

// What a constructor has done that the caller of createElement() would not expect, if anything.
// https://dom.spec.whatwg.org/#concept-create-element
const char* FlawOfNewElement(const dom::Element& element, const dom::Document& document, const Atom& local_name) {
  if (element.HasAttributes()) return "The result must not have attributes.";
  if (element.HasChildNodes()) return "The result must not have children.";
  if (element.Parent()) return "The result must not have a parent.";
  if (&element.NodeDocument() != &document) return "The result must be in the same document.";
  return element.IsHtml(local_name) ? nullptr : "The result must have the same name.";
}

}  // namespace

ScriptDefinition::ScriptDefinition(Realm& realm, v8::Local<v8::Function> constructor)
    : realm_(&realm), constructor_(realm.Isolate(), constructor) {}

void ScriptDefinition::Trace(Visitor* visitor) const {
  CustomElementDefinition::Trace(visitor);
  visitor->Trace(realm_);
  visitor->Trace(constructor_);
  TraceAll(visitor, callbacks_);
}

bool ScriptDefinition::ReadClass(CallSite& site) {
  IsolateData& data = IsolateData::From(site.Isolate());
  Value prototype;
  if (!Constructor()->Get(site.Context(), data.Name("prototype")).ToLocal(&prototype)) return false;
  if (!prototype->IsObject()) return site.ThrowTypeError("The constructor's prototype is not an object.");

  using enum dom::CustomElementReaction::Kind;
  if (!ReadCallbacks(site, prototype.As<v8::Object>(), kConnected, kFormAssociated)) return false;

  Dictionary statics(site, Constructor());
  if (has_callback[kAttributeChanged]) statics.Read("observedAttributes", observed_attributes);
  std::vector<std::string> disabled_features;
  statics.Read("disabledFeatures", disabled_features).Read("formAssociated", is_form_associated);
  disables_shadow = std::ranges::contains(disabled_features, "shadow");
  disables_internals = std::ranges::contains(disabled_features, "internals");
  return statics.Ok() &&
         (!is_form_associated || ReadCallbacks(site, prototype.As<v8::Object>(), kFormAssociated, kUpgrade));
}

bool ScriptDefinition::ReadCallbacks(CallSite& site, v8::Local<v8::Object> prototype, size_t first, size_t end) {
  IsolateData& data = IsolateData::From(site.Isolate());
  for (size_t kind = first; kind < end; ++kind) {
    Value callback;
    if (!prototype->Get(site.Context(), data.Name(kLifecycleCallbacks[kind])).ToLocal(&callback)) return false;
    if (callback->IsUndefined()) continue;
    if (!callback->IsFunction())
      return site.ThrowTypeError(std::string(kLifecycleCallbacks[kind]) + " is not a function.");
    callbacks_[kind].Reset(site.Isolate(), callback.As<v8::Function>());
    has_callback[kind] = true;
  }
  return true;
}

dom::Element* ScriptDefinition::Construct(dom::Document& document) {
  if (realm_->IsDetached()) return nullptr;
  const ScriptScope scope(*realm_);
  const CallSite site(realm_->Isolate());
  v8::Local<v8::Object> result;
  if (!Constructor()->NewInstance(scope.Context()).ToLocal(&result)) return nullptr;
  auto* element = TryUnwrapAs<dom::Element>(site.Isolate(), result);
  const char* flaw = element ? FlawOfNewElement(*element, document, local_name) : "The result must be an HTMLElement.";
  if (!flaw) return element;
  site.Throw({element ? DomError::kNotSupported : DomError::kTypeError,
              std::string("Failed to construct 'CustomElement': ") + flaw});
  return nullptr;
}

bool ScriptDefinition::ConstructInPlace(dom::Element& element) {
  if (realm_->IsDetached()) return false;
  const ScriptScope scope(*realm_);
  const CallSite site(realm_->Isolate());
  if (disables_shadow && element.GetShadowRoot()) {
    return site.Throw({DomError::kNotSupported, "The element has a shadow root, which its class disables."});
  }
  v8::Local<v8::Object> result;
  if (!Constructor()->NewInstance(scope.Context()).ToLocal(&result)) return false;
  return TryUnwrapAs<dom::Element>(site.Isolate(), result) == &element ||
         site.ThrowTypeError("A custom element's constructor must call super() first, and return nothing else.");
}

void ScriptDefinition::InvokeCallback(dom::Element& element, const dom::CustomElementReaction& reaction) {
  if (realm_->IsDetached()) return;
  const RealmScope own(*realm_);
  const CallSite site(realm_->Isolate());
  const v8::Local<v8::Function> callback = callbacks_[reaction.kind].Get(site.Isolate());
  const ScriptScope scope(Realm::OfCallback(site.Isolate(), callback));
  v8::LocalVector<v8::Value> arguments(site.Isolate());
  if (reaction.kind == dom::CustomElementReaction::kAdopted) {
    arguments = {ToV8(site, reaction.old_document), ToV8(site, reaction.new_document)};
  } else if (reaction.kind == dom::CustomElementReaction::kAttributeChanged) {
    arguments = {ToV8(site, reaction.attribute), ToV8(site, reaction.old_value), ToV8(site, reaction.value),
                 ToV8(site, reaction.namespace_uri)};
  } else if (reaction.kind == dom::CustomElementReaction::kFormAssociated) {
    arguments = {ToV8(site, reaction.form)};
  } else if (reaction.kind == dom::CustomElementReaction::kFormDisabled) {
    arguments = {ToV8(site, reaction.is_disabled)};
  }
  const Value receiver = ToV8(site, element);
  if (receiver.IsEmpty() || std::ranges::any_of(arguments, [](Value value) { return value.IsEmpty(); })) return;
  std::ignore = callback->Call(scope.Context(), receiver, arguments.size(), arguments.data());
}

}  // namespace bulkhead::bindings
