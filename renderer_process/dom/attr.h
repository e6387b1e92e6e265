#pragma once

#include <string_view>

#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

// https://dom.spec.whatwg.org/#interface-attr
class Attr final : public Node {
 public:
  Attr(Document& document, Attribute attribute, Element* owner = nullptr);

  static bool IsInstance(const Node& node) { return node.Type() == NodeType::kAttribute; }
  std::string_view InterfaceName() const override { return "Attr"; }
  void Trace(Visitor* visitor) const override;
  DomString NodeName() const override;
  Node& CloneSelf(Document& document) const override;
  Nullable<DomString> NodeValue() const override { return Value(); }
  void SetNodeValue(const Nullable<DomString>& value) override;

  Atom Name() const { return attribute_.name; }
  Atom LocalName() const { return attribute_.LocalName(); }
  Nullable<Atom> Prefix() const;
  Nullable<Atom> NamespaceUri() const;
  Element* OwnerElement() const { return owner_.Get(); }
  bool Specified() const { return true; }
  DomString Value() const;
  void SetValue(DomString value);

 private:
  friend class NamedNodeMap;

  Attribute attribute_;  // Its value counts only while there is no owner.
  Member<Element> owner_;
};

}  // namespace bulkhead::dom
