#pragma once

#include "renderer_process/dom/events/event.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/multipage/nav-history-apis.html#the-beforeunloadevent-interface
class BeforeUnloadEvent final : public dom::Event {
 public:
  BeforeUnloadEvent() : Event("beforeunload"_name, {.cancelable = true}) {}

  std::string_view InterfaceName() const override { return "BeforeUnloadEvent"; }

  const DomString& Message() const { return message_; }
  void SetMessage(const DomString& message) { message_ = message; }

 private:
  DomString message_;
};

}  // namespace bulkhead::html
