#pragma once

#include <string_view>

#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/dom/element.h"

// The members that turn markup into nodes. Their getters are in serializer.h.
// https://html.spec.whatwg.org/#dom-parsing-and-serialization
namespace bulkhead::html {

// As HTML or as XML, whichever the document is. https://html.spec.whatwg.org/#fragment-parsing-algorithm-steps
DomResult<dom::DocumentFragment*> ParseMarkup(dom::Element& context, DomStringView markup);

// Null is the empty string in these two.
// `node` is an element or a shadow root.
DomResult<void> SetInnerHtml(dom::Node& node, const Nullable<DomString>& markup);
DomResult<void> SetOuterHtml(dom::Element& element, const Nullable<DomString>& markup);
DomResult<void> InsertAdjacentHtml(dom::Element& element, DomString where, DomString markup);
// Always parses HTML, and attaches declarative shadow roots.
void SetHtmlUnsafe(dom::Node& node, DomString markup);

// https://html.spec.whatwg.org/#the-domparser-interface
class DomParser final : public ScriptObject {
 public:
  // `document` is that of the window which makes the parser.
  explicit DomParser(dom::Document& document);

  std::string_view InterfaceName() const override { return "DOMParser"; }
  void Trace(Visitor* visitor) const override;

  DomResult<dom::Document*> ParseFromString(DomString markup, DomString type);

 private:
  Member<dom::Document> document_;
};

}  // namespace bulkhead::html
