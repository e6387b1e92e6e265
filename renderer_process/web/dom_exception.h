#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/dom_string.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

// What a DomError becomes when it reaches script. https://webidl.spec.whatwg.org/#idl-DOMException
class DomException final : public ScriptObject {
 public:
  DomException(const std::optional<DomString>& message, const std::optional<DomString>& name)
      : message_(message.value_or(DomString())), name_(name.value_or("Error")) {}
  explicit DomException(const DomError& error) : message_(error.message), name_(DomString::FromUtf8(error.Name())) {}

  std::string_view InterfaceName() const override { return "DOMException"; }

  const DomString& Name() const { return name_; }
  const DomString& Message() const { return message_; }
  uint16_t Code() const;

 private:
  DomString message_;
  DomString name_;
};

}  // namespace bulkhead::web
