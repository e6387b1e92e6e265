#pragma once

#include <string_view>
#include <utility>

#include "renderer_process/dom/events/event.h"

namespace bulkhead::html {

struct PageTransitionEventInit : dom::EventInit {
  bool persisted = false;
};

// https://html.spec.whatwg.org/#the-pagetransitionevent-interface
class PageTransitionEvent final : public dom::Event {
 public:
  explicit PageTransitionEvent(Atom type, const PageTransitionEventInit& init = {})
      : Event(std::move(type), init), persisted_(init.persisted) {}

  std::string_view InterfaceName() const override { return "PageTransitionEvent"; }
  bool Persisted() const { return persisted_; }

 private:
  bool persisted_;
};

}  // namespace bulkhead::html
