#pragma once

#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::dom {
class NodeList;
}

namespace bulkhead::html {

class HtmlFormElement;

// https://html.spec.whatwg.org/#the-label-element
class HtmlLabelElement final : public HtmlElement {
 public:
  explicit HtmlLabelElement(dom::Document& document) : HtmlElement(document, "label"_name) {}

  static bool IsInstance(const dom::Node& node) { return dom::IsHtml(&node, "label"_name); }

  HtmlElement* Control() const;
  HtmlFormElement* Form() const;

 private:
  bool HasActivationBehavior() const override { return true; }
  void Activate(dom::Event& event) override;
};

// `control.labels`: null for an element that can have none.
dom::NodeList* LabelsOf(HtmlElement& control);

}  // namespace bulkhead::html
