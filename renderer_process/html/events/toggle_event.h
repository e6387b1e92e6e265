#pragma once

#include <utility>

#include "renderer_process/dom/events/event.h"

namespace bulkhead::html {

struct ToggleEventInit : dom::EventInit {
  DomString old_state = {};
  DomString new_state = {};
};

// https://html.spec.whatwg.org/#the-toggleevent-interface
class ToggleEvent final : public dom::Event {
 public:
  explicit ToggleEvent(Atom type, const ToggleEventInit& init = {})
      : Event(std::move(type), init), old_state_(init.old_state), new_state_(init.new_state) {}

  std::string_view InterfaceName() const override { return "ToggleEvent"; }

  const DomString& OldState() const { return old_state_; }
  const DomString& NewState() const { return new_state_; }

 private:
  DomString old_state_;
  DomString new_state_;
};

}  // namespace bulkhead::html
