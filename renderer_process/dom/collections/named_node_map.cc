#include "renderer_process/dom/collections/named_node_map.h"

#include <algorithm>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/node_rare_data.h"
#include "renderer_process/dom/tree_mutation.h"

namespace bulkhead::dom {
namespace {

bool IsSameAttribute(const Attribute& a, const Attribute& b) {
  return a.namespace_uri == b.namespace_uri && a.LocalName() == b.LocalName();
}

std::unexpected<DomError> NoSuchAttribute() { return Fail(DomError::kNotFound, "The element has no such attribute."); }

}  // namespace

void NamedNodeMap::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(element_);
  TraceAll(visitor, attrs_);
}

Attr* NamedNodeMap::Item(uint32_t index) {
  if (index >= Length()) return nullptr;
  const Attribute& attribute = element_->Attributes()[index];
  for (const Member<Attr>& attr : attrs_) {
    if (IsSameAttribute(attr->attribute_, attribute)) return attr.Get();
  }
  Attr* attr = Make<Attr>(element_->NodeDocument(), attribute, element_.Get());
  attrs_.emplace_back(attr);
  return attr;
}

std::vector<Atom> NamedNodeMap::SupportedNames() const {
  std::vector<Atom> names = element_->GetAttributeNames();
  std::erase_if(names, [this](const Atom& name) { return element_->AdjustNameCase(name) != name; });
  return names;
}

Attr* NamedNodeMap::GetNamedItem(Atom qualified_name) {
  return Item(element_->IndexOfAttribute(qualified_name).value_or(Length()));
}

Attr* NamedNodeMap::GetNamedItemNs(Nullable<Atom> namespace_uri, Atom local_name) {
  return Item(element_->IndexOfAttribute(std::move(namespace_uri).value_or(Atom()), local_name).value_or(Length()));
}

// https://dom.spec.whatwg.org/#concept-element-attributes-set
DomResult<Attr*> NamedNodeMap::SetNamedItem(Attr& attr) {
  if (attr.owner_ == element_) return &attr;
  if (attr.owner_) return Fail(DomError::kInUseAttribute, "The attribute belongs to another element.");

  const std::optional<size_t> index = element_->IndexOfAttribute(attr.attribute_.namespace_uri, attr.LocalName());
  Attr* old_attr = index ? Item(*index) : nullptr;
  if (index) Release(element_->Attributes()[*index]);
  TreeMutation::Adopt(attr, element_->NodeDocument());
  attr.owner_ = element_;
  attrs_.emplace_back(&attr);
  if (index) {
    element_->attributes_.Items()[*index].name = attr.Name();
    element_->RareData()->attribute_places.reset();
    element_->ChangeAttribute(*index, attr.attribute_.value);
  } else {
    element_->AppendAttribute(attr.attribute_);
  }
  return old_attr;
}

DomResult<Attr*> NamedNodeMap::RemoveNamedItem(Atom qualified_name) {
  Attr* attr = GetNamedItem(std::move(qualified_name));
  return attr ? RemoveItem(*attr) : NoSuchAttribute();
}

DomResult<Attr*> NamedNodeMap::RemoveNamedItemNs(Nullable<Atom> namespace_uri, Atom local_name) {
  Attr* attr = GetNamedItemNs(std::move(namespace_uri), std::move(local_name));
  return attr ? RemoveItem(*attr) : NoSuchAttribute();
}

DomResult<Attr*> NamedNodeMap::RemoveItem(Attr& attr) {
  if (attr.owner_ != element_) return NoSuchAttribute();
  element_->RemoveAttributeNs(attr.NamespaceUri(), attr.LocalName());
  return &attr;
}

void NamedNodeMap::Release(const Attribute& attribute) {
  std::erase_if(attrs_, [&](const Member<Attr>& attr) {
    if (!IsSameAttribute(attr->attribute_, attribute)) return false;
    attr->attribute_.value = attribute.value;
    attr->owner_ = nullptr;
    return true;
  });
}

}  // namespace bulkhead::dom
