#include "renderer_process/dom/attr.h"

#include <utility>

#include "renderer_process/dom/document.h"

namespace bulkhead::dom {

Attr::Attr(Document& document, Attribute attribute, Element* owner)
    : Node(NodeType::kAttribute, &document), attribute_(std::move(attribute)), owner_(owner) {}

void Attr::Trace(Visitor* visitor) const {
  Node::Trace(visitor);
  visitor->Trace(owner_);
}

DomString Attr::NodeName() const { return attribute_.name.String(); }

Node& Attr::CloneSelf(Document& document) const {
  return *Make<Attr>(document, Attribute{attribute_.name, Value(), attribute_.namespace_uri});
}

void Attr::SetNodeValue(const Nullable<DomString>& value) { SetValue(value.value_or(DomString())); }

Nullable<Atom> Attr::Prefix() const { return NullIfEmpty(attribute_.Prefix()); }

Nullable<Atom> Attr::NamespaceUri() const { return NullIfEmpty(attribute_.namespace_uri); }

DomString Attr::Value() const {
  return owner_ ? *owner_->GetAttributeNs(attribute_.namespace_uri, LocalName()) : attribute_.value;
}

void Attr::SetValue(DomString value) {
  if (owner_) return owner_->ChangeAttribute(*owner_->IndexOfAttribute(attribute_.namespace_uri, LocalName()), value);
  attribute_.value = std::move(value);
}

}  // namespace bulkhead::dom
