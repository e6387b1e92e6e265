#pragma once

#include <string>

#include "renderer_process/dom/events/event.h"

namespace bulkhead::web {

struct ViolationEventInit : dom::EventInit {
  std::string document_uri = {};
  std::string referrer = {};
  std::string blocked_uri = {};
  std::string violated_directive = {};
  std::string effective_directive = {};
  std::string original_policy = {};
  std::string source_file = {};
  std::string sample = {};
  std::string disposition = "enforce";
  uint16_t status_code = 0;
  uint32_t line_number = 0;
  uint32_t column_number = 0;
};

// https://w3c.github.io/webappsec-csp/#violation-events
class ViolationEvent final : public dom::Event {
 public:
  ViolationEvent(Atom type, const ViolationEventInit& init) : Event(std::move(type), init), fields_(init) {}

  std::string_view InterfaceName() const override { return "SecurityPolicyViolationEvent"; }
  const ViolationEventInit& Fields() const { return fields_; }

 private:
  ViolationEventInit fields_;
};

}  // namespace bulkhead::web
