#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "renderer_process/dom/events/event.h"

namespace bulkhead::web {

struct CloseEventInit : dom::EventInit {
  bool was_clean = false;
  uint16_t code = 0;
  std::string reason = {};
};

// https://websockets.spec.whatwg.org/#the-closeevent-interface
class CloseEvent final : public dom::Event {
 public:
  CloseEvent(Atom type, const CloseEventInit& init) : Event(std::move(type), init), init_(init) {}

  std::string_view InterfaceName() const override { return "CloseEvent"; }

  bool WasClean() const { return init_.was_clean; }
  uint16_t Code() const { return init_.code; }
  const std::string& Reason() const { return init_.reason; }

 private:
  CloseEventInit init_;
};

}  // namespace bulkhead::web
