#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "renderer_process/platform/dom_error.h"
#include "renderer_process/platform/script_object.h"

namespace bulkhead::web {

// Random numbers from the kernel. There is no `subtle`. https://w3c.github.io/webcrypto/#crypto-interface
class Crypto final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "Crypto"; }
};

DomResult<void> FillWithRandomValues(std::span<uint8_t> bytes);
std::string RandomUuid();

}  // namespace bulkhead::web
