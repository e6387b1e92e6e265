#include "renderer_process/dom/custom_elements/registry.h"

#include <algorithm>

#include "base/ascii.h"
#include "renderer_process/dom/custom_elements/reactions.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/shadow_root.h"

namespace bulkhead::dom {

CustomElementRegistry::CustomElementRegistry(Document& document) : document_(&document) {}

void CustomElementRegistry::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(document_);
  for (const auto& [name, definition] : definitions_) visitor->Trace(definition);
}

CustomElementDefinition* CustomElementRegistry::Find(const Atom& name) const {
  const auto found = definitions_.find(name);
  return found == definitions_.end() ? nullptr : found->second.Get();
}

CustomElementDefinition* CustomElementRegistry::LookUp(const Atom& local_name, const Atom& is_value) const {
  CustomElementDefinition* definition = Find(local_name);
  if (!definition && !is_value.empty()) definition = Find(is_value);
  return definition && definition->local_name == local_name ? definition : nullptr;
}

void CustomElementRegistry::Add(CustomElementDefinition& definition) {
  definitions_.emplace(definition.name, &definition);
  for (Node* node = document_.Get(); node; node = NextShadowIncluding(*node, nullptr)) {
    if (IsHtml(node, definition.local_name)) TryToUpgrade(static_cast<Element&>(*node));
  }
}

void CustomElementRegistry::UpgradeTree(Node& root) {
  for (Node* node = &root; node; node = NextShadowIncluding(*node, &root)) {
    if (Element* element = As<Element>(node)) TryToUpgrade(*element);
  }
}

bool IsValidCustomElementName(const Atom& name) {
  switch (name.Known()) {
    case KnownName::kEmpty:
    case "annotation-xml"_name:
    case "color-profile"_name:
    case "font-face"_name:
    case "font-face-src"_name:
    case "font-face-uri"_name:
    case "font-face-format"_name:
    case "font-face-name"_name:
    case "missing-glyph"_name: return false;
    default: break;
  }
  const DomStringView text = name.View();
  return text.Contains('-') && IsAsciiLower(text.front()) && std::ranges::none_of(text, IsAsciiUpper) &&
         IsValidElementLocalName(text);
}

CustomElementDefinition* LookUpDefinition(const Element& element) {
  const Document& document = element.NodeDocument();
  if (!document.CustomElements() || !document.Host() || !element.IsHtml()) return nullptr;
  return document.CustomElements()->LookUp(element.LocalName(), IsValueOf(element));
}

const Atom& IsValueOf(const Element& element) {
  static constexpr Atom kNone;
  return element.RareData() && element.RareData()->custom ? element.RareData()->custom->is_value : kNone;
}

CustomElementDefinition* DefinitionOf(const Element& element) {
  const bool has_data =
      element.CustomState() != CustomElementState::kNone && element.RareData() && element.RareData()->custom;
  return has_data ? element.RareData()->custom->definition.Get() : nullptr;
}

bool HasCustomState(const Element& element, const Atom& state) {
  return DefinitionOf(element) && std::ranges::contains(element.RareData()->custom->states, state);
}

bool IsDefined(const Element& element) {
  if (element.CustomState() != CustomElementState::kNone) return element.IsCustom();
  return !element.IsHtml() || (IsValueOf(element).empty() && !IsValidCustomElementName(element.LocalName()));
}

Element& CreateElementSynchronously(Document& document, const Atom& local_name, const Atom& is_value) {
  const CustomElementRegistry* registry = document.Host() ? document.CustomElements() : nullptr;
  CustomElementDefinition* definition = registry ? registry->LookUp(local_name, is_value) : nullptr;
  if (definition && definition->IsAutonomous()) {
    if (Element* element = definition->Construct(document)) return *element;
    Element& failed = document.NewElement(local_name);
    failed.SetCustomState(CustomElementState::kFailed);
    return failed;
  }
  Element& element = document.NewElement(local_name);
  if (!is_value.empty()) EnsureCustomData(element).is_value = is_value;
  if (definition) Upgrade(element, *definition);
  return element;
}

}  // namespace bulkhead::dom
