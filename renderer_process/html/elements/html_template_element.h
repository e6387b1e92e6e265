#pragma once

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-template-element
class HtmlTemplateElement final : public HtmlElement {
 public:
  explicit HtmlTemplateElement(dom::Document& document) : HtmlElement(document, "template"_name) {}

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "template"_name); }
  void Trace(Visitor* visitor) const override {
    HtmlElement::Trace(visitor);
    visitor->Trace(content_);
  }

  dom::DocumentFragment& Content() const {
    if (!content_) {
      content_ = Make<dom::DocumentFragment>(NodeDocument().TemplateDocument(), const_cast<HtmlTemplateElement*>(this));
    }
    return *content_;
  }

  void SetContent(dom::DocumentFragment& content) { content_ = &content; }

 private:
  dom::Node* DetachedContent() const override { return &Content(); }

  mutable Member<dom::DocumentFragment> content_;
};

}  // namespace bulkhead::html
