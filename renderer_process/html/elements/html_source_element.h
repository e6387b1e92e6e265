#pragma once

#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/html/elements/html_image_element.h"

namespace bulkhead::html {

// The images of a <picture> choose again whenever one of its sources comes, goes or changes.
// https://html.spec.whatwg.org/#relevant-mutations
class HtmlSourceElement final : public HtmlElement {
 public:
  explicit HtmlSourceElement(dom::Document& document) : HtmlElement(document, "source"_name) { WantTreeSteps(); }

  void Trace(Visitor* visitor) const override {
    HtmlElement::Trace(visitor);
    visitor->Trace(picture_);
  }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override {
    HtmlElement::AttributeChanged(name, old_value, value);
    if (name == "srcset"_name || name == "sizes"_name || name == "media"_name || name == "type"_name)
      UpdateImagesOf(Parent());
  }
  void InsertedIntoDocument() override {
    RemovedFromDocument();
    picture_ = Parent();
    UpdateImagesOf(Parent());
  }
  void RemovedFromDocument() override {
    if (picture_ != Parent()) UpdateImagesOf(picture_.Release());
  }

  static void UpdateImagesOf(const dom::Node* picture) {
    if (!dom::IsHtml(picture, "picture"_name)) return;
    // The image is the last child in all but broken markup.
    if (auto* image = dom::As<HtmlImageElement>(picture->LastElementChild())) image->Loader().Update(*image);
  }

  Member<dom::Node> picture_;
};

}  // namespace bulkhead::html
