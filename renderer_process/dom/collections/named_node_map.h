#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "renderer_process/dom/attr.h"
#include "renderer_process/dom/element.h"

namespace bulkhead::dom {

// https://dom.spec.whatwg.org/#interface-namednodemap
// An element stores its attributes as plain values. This makes an Attr node for one when script asks.
class NamedNodeMap final : public ScriptObject {
 public:
  explicit NamedNodeMap(Element& element) : element_(&element) {}

  std::string_view InterfaceName() const override { return "NamedNodeMap"; }
  void Trace(Visitor* visitor) const override;

  uint32_t Length() const { return static_cast<uint32_t>(element_->Attributes().size()); }
  Attr* Item(uint32_t index);
  std::vector<Atom> SupportedNames() const;
  Attr* GetNamedItem(Atom qualified_name);
  Attr* GetNamedItemNs(Nullable<Atom> namespace_uri, Atom local_name);
  // Returns the attribute that `attr` replaced, or null.
  DomResult<Attr*> SetNamedItem(Attr& attr);
  DomResult<Attr*> RemoveNamedItem(Atom qualified_name);
  DomResult<Attr*> RemoveNamedItemNs(Nullable<Atom> namespace_uri, Atom local_name);
  DomResult<Attr*> RemoveItem(Attr& attr);

 private:
  friend class Element;
  friend class TreeMutation;

  // The Attr of an attribute that is going away keeps its last value.
  void Release(const Attribute& attribute);

  Member<Element> element_;
  std::vector<Member<Attr>> attrs_;
};

}  // namespace bulkhead::dom
