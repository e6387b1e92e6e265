#include "renderer_process/html/elements/html_image_element.h"

#include "renderer_process/image/image.h"

namespace bulkhead::html {

HtmlImageElement::HtmlImageElement(dom::Document& document) : NamedElement(document, "img"_name) {}

void HtmlImageElement::Trace(Visitor* visitor) const {
  NamedElement::Trace(visitor);
  loader_.Trace(visitor);
}

uint32_t HtmlImageElement::NaturalWidth() const {
  return GetImage() ? static_cast<uint32_t>(GetImage()->Width() / Density()) : 0;
}

uint32_t HtmlImageElement::NaturalHeight() const {
  return GetImage() ? static_cast<uint32_t>(GetImage()->Height() / Density()) : 0;
}

void HtmlImageElement::AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) {
  NamedElement::AttributeChanged(name, old_value, value);
  if (name == "src"_name || name == "srcset"_name || name == "sizes"_name) loader_.Update(*this);
}

void HtmlImageElement::InsertedIntoDocument() {
  NamedElement::InsertedIntoDocument();
  if (dom::IsHtml(Parent(), "picture"_name)) loader_.Update(*this);
}

void HtmlImageElement::Adopted() {
  if (Has("src"_name) || Has("srcset"_name)) loader_.Update(*this);
}

}  // namespace bulkhead::html
