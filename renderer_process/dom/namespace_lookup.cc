#include "renderer_process/dom/namespace_lookup.h"

#include <utility>

#include "renderer_process/dom/attr.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::dom {
namespace {

const Element* FirstElementToAsk(const Node& node) {
  if (node.IsElement()) return As<Element>(&node);
  if (node.IsDocument()) return node.FirstElementChild();
  return Is<Attr>(&node) ? As<Attr>(&node)->OwnerElement() : node.ParentElement();
}

}  // namespace

Nullable<Atom> LookupPrefix(const Node& node, Nullable<Atom> namespace_uri) {
  const Atom uri = std::move(namespace_uri).value_or(Atom());
  for (const Element* element = uri.empty() ? nullptr : FirstElementToAsk(node); element;
       element = element->ParentElement()) {
    if (element->Prefix() && *element->NamespaceUri() == uri) return element->Prefix();
    for (const Attribute& attribute : element->Attributes()) {
      if (attribute.Prefix() == "xmlns"_name && attribute.value == uri.View()) return attribute.LocalName();
    }
  }
  return {};
}

Nullable<Atom> LookupNamespaceUri(const Node& node, Nullable<Atom> prefix) {
  const Atom wanted = std::move(prefix).value_or(Atom());
  Atom xmlns = NamespaceUri(Namespace::kXmlns);
  for (const Element* element = FirstElementToAsk(node); element; element = element->ParentElement()) {
    if (wanted == "xml"_name) return NamespaceUri(Namespace::kXml);
    if (wanted == "xmlns"_name) return xmlns;
    if (element->NamespaceUri() && element->Prefix().value_or(Atom()) == wanted) return element->NamespaceUri();
    if (const Nullable<DomString> uri = element->GetAttributeNs(xmlns, wanted.empty() ? "xmlns"_name : wanted)) {
      return NullIfEmpty(Atom(*uri));
    }
  }
  return {};
}

bool IsDefaultNamespace(const Node& node, Nullable<Atom> namespace_uri) {
  return LookupNamespaceUri(node, {}).value_or(Atom()) == std::move(namespace_uri).value_or(Atom());
}

}  // namespace bulkhead::dom
