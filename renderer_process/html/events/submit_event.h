#pragma once

#include <string_view>
#include <utility>

#include "renderer_process/dom/events/event.h"
#include "renderer_process/html/elements/html_element.h"

namespace bulkhead::html {

struct SubmitEventInit : dom::EventInit {
  HtmlElement* submitter = nullptr;
};

// https://html.spec.whatwg.org/#the-submitevent-interface
class SubmitEvent final : public dom::Event {
 public:
  explicit SubmitEvent(Atom type, const SubmitEventInit& init = {})
      : Event(std::move(type), init), submitter_(init.submitter) {}

  std::string_view InterfaceName() const override { return "SubmitEvent"; }
  void Trace(Visitor* visitor) const override {
    Event::Trace(visitor);
    visitor->Trace(submitter_);
  }

  HtmlElement* Submitter() const { return submitter_.Get(); }

 private:
  Member<HtmlElement> submitter_;
};

}  // namespace bulkhead::html
