#pragma once

#include <utility>

#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/interactive/toggling.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-details-element
class HtmlDetailsElement final : public HtmlElement {
 public:
  explicit HtmlDetailsElement(dom::Document& document) : HtmlElement(document, "details"_name) { WantTreeSteps(); }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override {
    HtmlElement::AttributeChanged(name, old_value, value);
    if (name != "open"_name || !old_value == !value) return;
    NodeDocument().NotifyStateChanged(*this);
    QueueToggleEvent(*this, /*opens=*/value != nullptr);
    if (dom::Element* other = value ? OtherOpenInGroup() : nullptr) other->RemoveAttributeValue("open"_name);
  }

  void DidConnect() override {
    if (Has("open"_name) && OtherOpenInGroup()) RemoveAttributeValue("open"_name);
  }

  // Of those with one name, only one is open. https://html.spec.whatwg.org/#details-name-group
  dom::Element* OtherOpenInGroup() {
    const DomString group = AttributeValue("name"_name);
    if (group.empty()) return nullptr;
    for (dom::Element& other : dom::DescendantElementsOf(Root())) {
      if (&other != this && other.IsHtml("details"_name) && other.Has("open"_name) &&
          other.AttributeValue("name"_name) == group)
        return &other;
    }
    return nullptr;
  }
};

class HtmlSummaryElement final : public HtmlElement {
 public:
  explicit HtmlSummaryElement(dom::Document& document) : HtmlElement(document, "summary"_name) {}

 private:
  bool HasActivationBehavior() const override { return true; }
  void Activate(dom::Event&) override {
    dom::Element* details = ParentElement();
    if (!dom::IsHtml(details, "details"_name) || dom::FirstHtmlChild(*details, "summary"_name) != this) return;
    details->SetBooleanAttribute("open"_name, !details->Has("open"_name));
  }
};

}  // namespace bulkhead::html
