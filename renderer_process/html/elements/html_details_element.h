#pragma once

#include <utility>

#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/html/html_document.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#the-details-element
class HtmlDetailsElement final : public HtmlElement {
 public:
  explicit HtmlDetailsElement(dom::Document& document) : HtmlElement(document, "details"_name) {}

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override {
    HtmlElement::AttributeChanged(name, old_value, value);
    if (name != "open"_name || !old_value == !value) return;
    NodeDocument().NotifyStateChanged(*this);
    // Several changes in one task make one event.
    if (!NodeDocument().Host() || std::exchange(toggle_queued_, true)) return;
    HtmlDocument::Of(*this).PostTask(scheduler::TaskSource::kDomManipulation, [self = Persistent(this)] {
      self->toggle_queued_ = false;
      self->FireEvent("toggle"_name);
    });
  }

  bool toggle_queued_ = false;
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
