#pragma once

#include <string_view>
#include <vector>

#include "renderer_process/dom/element.h"

namespace bulkhead::html {

// `element.dataset`, in which `userId` is the attribute data-user-id. https://html.spec.whatwg.org/#domstringmap
class StringMap final : public ScriptObject {
 public:
  explicit StringMap(dom::Element& element) : element_(&element) {}

  std::string_view InterfaceName() const override { return "DOMStringMap"; }
  void Trace(Visitor* visitor) const override;

  std::vector<Atom> Names() const;
  Nullable<DomString> Get(Atom name) const;
  DomResult<void> Set(Atom name, DomString value);
  void Delete(Atom name);

 private:
  Member<dom::Element> element_;
};

}  // namespace bulkhead::html
