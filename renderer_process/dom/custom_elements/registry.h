#pragma once

#include <unordered_map>

#include "renderer_process/dom/custom_elements/definition.h"

namespace bulkhead::dom {

// The custom elements that one window has defined. The bindings add the members that deal in classes and promises.
// https://html.spec.whatwg.org/#custom-elements-api
class CustomElementRegistry : public ScriptObject {
 public:
  explicit CustomElementRegistry(Document& document);

  std::string_view InterfaceName() const override { return "CustomElementRegistry"; }
  void Trace(Visitor* visitor) const override;

  Document& GetDocument() const { return *document_; }
  CustomElementDefinition* Find(const Atom& name) const;
  // `is_value` may be empty. https://html.spec.whatwg.org/#look-up-a-custom-element-definition
  CustomElementDefinition* LookUp(const Atom& local_name, const Atom& is_value) const;

  // Also enqueues the upgrades of the document's elements that have been waiting for it.
  void Add(CustomElementDefinition& definition);
  void UpgradeTree(Node& root);

 private:
  Member<Document> document_;
  std::unordered_map<Atom, Member<CustomElementDefinition>> definitions_;
};

// https://html.spec.whatwg.org/#valid-custom-element-name
bool IsValidCustomElementName(const Atom& name);

CustomElementDefinition* LookUpDefinition(const Element& element);
const Atom& IsValueOf(const Element& element);
// The one that it has been given. Null until its constructor starts, and once that has failed.
CustomElementDefinition* DefinitionOf(const Element& element);
// https://html.spec.whatwg.org/#selector-custom
bool HasCustomState(const Element& element, const Atom& state);

// For :defined. https://dom.spec.whatwg.org/#concept-element-defined
bool IsDefined(const Element& element);

// An HTML element, whose constructor has run if it has a definition.
// https://dom.spec.whatwg.org/#concept-create-element
Element& CreateElementSynchronously(Document& document, const Atom& local_name, const Atom& is_value);

}  // namespace bulkhead::dom
