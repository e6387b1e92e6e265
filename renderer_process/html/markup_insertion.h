#pragma once

#include <string_view>

#include "renderer_process/dom/element.h"

// The members that turn markup into nodes. Their getters are in serializer.h.
// https://html.spec.whatwg.org/#dom-parsing-and-serialization
namespace bulkhead::html {

// Null is the empty string in these two.
// `node` is an element or a shadow root.
void SetInnerHtml(dom::Node& node, const Nullable<DomString>& markup);
DomResult<void> SetOuterHtml(dom::Element& element, const Nullable<DomString>& markup);
DomResult<void> InsertAdjacentHtml(dom::Element& element, DomString where, DomString markup);
// The same as SetInnerHtml(), but declarative shadow roots are attached.
void SetHtmlUnsafe(dom::Node& node, DomString markup);

// https://html.spec.whatwg.org/#the-domparser-interface
class DomParser final : public ScriptObject {
 public:
  // `document` is that of the window which makes the parser.
  explicit DomParser(dom::Document& document);

  std::string_view InterfaceName() const override { return "DOMParser"; }
  void Trace(Visitor* visitor) const override;

  // There is no XML parser, so the XML types fail with a NotSupportedError.
  DomResult<dom::Document*> ParseFromString(DomString markup, DomString type);

 private:
  Member<dom::Document> document_;
};

}  // namespace bulkhead::html
