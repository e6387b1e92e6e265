#include "renderer_process/dom/document_fragment.h"

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {

DocumentFragment::DocumentFragment(Document& document, Element* host)
    : Node(NodeType::kDocumentFragment, &document), host_(host) {}

void DocumentFragment::Trace(Visitor* visitor) const {
  Node::Trace(visitor);
  visitor->Trace(host_);
}

DomString DocumentFragment::NodeName() const { return "#document-fragment"; }

Node& DocumentFragment::CloneSelf(Document& document) const { return document.CreateDocumentFragment(); }

Element* DocumentFragment::GetElementById(Atom id) {
  if (id.empty()) return nullptr;
  for (Element& element : DescendantElementsOf(*this)) {
    if (element.Id() == id) return &element;
  }
  return nullptr;
}

}  // namespace bulkhead::dom
