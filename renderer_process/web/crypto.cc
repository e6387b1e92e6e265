#include "renderer_process/web/crypto.h"

#include <sys/random.h>

#include <array>
#include <cerrno>
#include <format>

#include "base/check.h"

namespace bulkhead::web {

DomResult<void> FillWithRandomValues(std::span<uint8_t> bytes) {
  if (bytes.size() > 65536) return Fail(DomError::kQuotaExceeded, "At most 65536 bytes can be filled at once.");
  while (!bytes.empty()) {
    const ssize_t filled = getrandom(bytes.data(), bytes.size(), 0);
    CHECK(filled > 0 || errno == EINTR);
    if (filled > 0) bytes = bytes.subspan(filled);
  }
  return {};
}

std::string RandomUuid() {
  std::array<uint8_t, 16> bytes{};
  CHECK(FillWithRandomValues(bytes).has_value());
  bytes[6] = (bytes[6] & 0x0F) | 0x40;  // Version 4.
  bytes[8] = (bytes[8] & 0x3F) | 0x80;  // The variant of RFC 9562.
  std::string uuid;
  for (size_t index = 0; index < bytes.size(); ++index) {
    if (index == 4 || index == 6 || index == 8 || index == 10) uuid += '-';
    uuid += std::format("{:02x}", bytes[index]);
  }
  return uuid;
}

}  // namespace bulkhead::web
