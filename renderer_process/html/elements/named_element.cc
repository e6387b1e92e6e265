#include "renderer_process/html/elements/named_element.h"

#include <utility>

#include "renderer_process/html/html_document.h"

namespace bulkhead::html {

NamedElement::NamedElement(dom::Document& document, Atom local_name) : HtmlElement(document, std::move(local_name)) {
  WantTreeSteps();
}

void NamedElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "name"_name) Register();
}

void NamedElement::Register() {
  if (!IsInstance(*this)) return;  // An <iframe> is found by its frame's name.
  dom::ElementMap& names = HtmlDocument::Of(*this).NamedElements();
  if (!registered_name_.empty()) names.Remove(registered_name_, *this);
  registered_name_ = IsInDocumentTree() ? Atom(AttributeValue("name"_name)) : Atom();
  if (!registered_name_.empty()) names.Add(registered_name_, *this);
}

}  // namespace bulkhead::html
