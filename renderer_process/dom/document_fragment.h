#pragma once

#include <string_view>

#include "renderer_process/dom/node.h"

namespace bulkhead::dom {

// https://dom.spec.whatwg.org/#interface-documentfragment
class DocumentFragment : public Node {
 public:
  explicit DocumentFragment(Document& document, Element* host = nullptr);

  static bool IsInstance(const Node& node) { return node.IsDocumentFragment(); }
  std::string_view InterfaceName() const override { return "DocumentFragment"; }
  void Trace(Visitor* visitor) const override;
  DomString NodeName() const override;
  Node& CloneSelf(Document& document) const override;

  // The template whose contents this is, or the element whose shadow root it is, if any.
  Element* Host() const { return host_.Get(); }
  Element* GetElementById(Atom id);

 private:
  Member<Element> host_;
};

}  // namespace bulkhead::dom
