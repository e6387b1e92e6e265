#include "renderer_process/bindings/custom_elements/script_registry.h"

#include <v8-function.h>

#include "renderer_process/bindings/isolate_data.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/html/elements/element_factory.h"

namespace bulkhead::bindings {
namespace {

std::unexpected<DomError> InvalidCustomName(const Atom& name) {
  return Fail(DomError::kSyntax, "\"" + name.ToUtf8() + "\" is not a valid custom element name.");
}

}  // namespace

ScriptRegistry& ScriptRegistry::Of(dom::Document& document) {
  if (!document.CustomElements()) document.SetCustomElements(*Make<ScriptRegistry>(document));
  return static_cast<ScriptRegistry&>(*document.CustomElements());
}

void ScriptRegistry::Trace(Visitor* visitor) const {
  CustomElementRegistry::Trace(visitor);
  for (const auto& [hash, definition] : by_constructor_) visitor->Trace(definition);
  for (const auto& [name, promise] : awaited_) visitor->Trace(promise);
}

// https://html.spec.whatwg.org/#dom-customelementregistry-define
DomResult<void> ScriptRegistry::Define(web::ScriptRealm& realm, Atom name, Value constructor,
                                       const ElementDefinitionOptions& options) {
  // 1-8.
  if (!constructor->IsFunction() || !constructor.As<v8::Object>()->IsConstructor()) {
    return Fail(DomError::kTypeError, "The class is not a constructor.");
  }
  if (!dom::IsValidCustomElementName(name)) return InvalidCustomName(name);
  if (Find(name))
    return Fail(DomError::kNotSupported, "the name \"" + name.ToUtf8() + "\" has already been used with this registry");
  if (FindByConstructor(constructor))
    return Fail(DomError::kNotSupported, "this constructor has already been used with this registry");
  if (!options.extends.empty() && (dom::IsValidCustomElementName(options.extends) ||
                                   html::HtmlInterfaceName(options.extends) == "HTMLUnknownElement")) {
    return Fail(DomError::kNotSupported, "Only a built-in element can be extended.");
  }
  if (is_defining_) return Fail(DomError::kNotSupported, "Another element is being defined.");

  // 9-15.
  auto* definition = Make<ScriptDefinition>(Realm::OfCallback(v8::Isolate::GetCurrent(), constructor.As<v8::Object>()),
                                            constructor.As<v8::Function>());
  definition->name = name;
  definition->local_name = options.extends.empty() ? name : options.extends;
  CallSite site(static_cast<Realm&>(realm).Isolate());
  is_defining_ = true;
  const bool is_sound = definition->ReadClass(site);
  is_defining_ = false;
  if (!is_sound) return {};

  // 16-19.
  by_constructor_.emplace(constructor.As<v8::Object>()->GetIdentityHash(), definition);
  Add(*definition);
  if (const auto waiting = awaited_.extract(name)) {
    web::Promise& promise = *waiting.mapped();
    promise.Resolve(Hold(site.Isolate(), constructor));
  }
  return {};
}

std::optional<Value> ScriptRegistry::Get(Atom name) const {
  const auto* definition = static_cast<ScriptDefinition*>(Find(name));
  return definition ? std::optional<Value>(definition->Constructor()) : std::nullopt;
}

DomResult<Nullable<Atom>> ScriptRegistry::GetName(Value constructor) const {
  if (!constructor->IsFunction()) return Fail(DomError::kTypeError, "The class is not a constructor.");
  const ScriptDefinition* definition = FindByConstructor(constructor);
  return definition ? Nullable<Atom>(definition->name) : Nullable<Atom>();
}

DomResult<web::Promise*> ScriptRegistry::WhenDefined(web::ScriptRealm& realm, Atom name) {
  if (!dom::IsValidCustomElementName(name)) return InvalidCustomName(name);
  if (const auto found = awaited_.find(name); found != awaited_.end()) return found->second.Get();
  web::Promise& promise = realm.NewPromise();
  if (const std::optional<Value> constructor = Get(name)) {
    promise.Resolve(Hold(v8::Isolate::GetCurrent(), *constructor));
  } else {
    awaited_.emplace(name, &promise);
  }
  return &promise;
}

ScriptDefinition* ScriptRegistry::FindByConstructor(Value constructor) const {
  if (!constructor->IsObject()) return nullptr;
  for (auto [at, last] = by_constructor_.equal_range(constructor.As<v8::Object>()->GetIdentityHash()); at != last;
       ++at) {
    if (at->second->Constructor() == constructor) return at->second.Get();
  }
  return nullptr;
}

void ConstructHtmlElement(const CallInfo& info) {
  const CallSite site(info);
  if (!RequireNew(site)) return;

  // 1-8.
  dom::Document& document = site.GetRealm().GetDocument();
  ScriptDefinition* definition = ScriptRegistry::Of(document).FindByConstructor(info.NewTarget());
  if (!definition || site.GetRealm().World() ||
      html::HtmlInterfaceName(definition->local_name) !=
          IsolateData::From(site.Isolate()).MemberOf(info).interface->name) {
    return void(site.ThrowTypeError("Illegal constructor"));
  }

  // 9-14. Either `new` makes an element, or it claims the one that is being upgraded.
  dom::Element* element = nullptr;
  if (definition->construction_stack.empty()) {
    element = &document.NewElement(definition->local_name);
    dom::CustomElementData& data = dom::EnsureCustomData(*element);
    data.definition = definition;
    if (!definition->IsAutonomous()) data.is_value = definition->name;
    element->SetCustomState(dom::CustomElementState::kCustom);
  } else {
    element = definition->construction_stack.back().Release();
    if (!element) return void(site.ThrowTypeError("This instance is already constructed."));
  }

  // V8 has made `this` with the class's prototype. If script has not seen the element yet, that becomes its wrapper.
  v8::Local<v8::Object> wrapper = info.This();
  if (element->MainWorldWrapper().IsEmpty()) {
    Associate(site.Isolate(), wrapper, *element);
  } else {
    wrapper = element->MainWorldWrapper().Get(site.Isolate());
    if (wrapper->SetPrototypeV2(site.Context(), info.This()->GetPrototypeV2()).IsNothing()) return;
  }
  // Unlike a plain wrapper, it could not be made again.
  element->MainWorldWrapper().Reset();
  element->MainWorldWrapper().Reset(site.Isolate(), wrapper);
  info.GetReturnValue().Set(wrapper);
}

}  // namespace bulkhead::bindings
