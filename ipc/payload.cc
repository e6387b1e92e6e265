#include "ipc/payload.h"

#include "ipc/shared_memory.h"

namespace bulkhead::ipc {

Descriptors WritePayload(std::string_view bytes, proto::Payload& payload) {
  // Below this, making and mapping a region costs more than the socket's copies.
  constexpr size_t kMaxInlineSize = 64 * 1024;
  if (bytes.size() <= kMaxInlineSize) {
    payload.set_inline_bytes(bytes);
    return {};
  }
  payload.set_in_shared_memory(true);
  UniqueFd region = SharedMemory::CreateWith(bytes);
  return region ? MakeDescriptors(std::move(region)) : Descriptors();
}

std::optional<std::string> ReadPayload(const proto::Payload& payload, const Descriptors& descriptors) {
  if (!payload.in_shared_memory()) return payload.inline_bytes();
  if (descriptors.empty()) return std::nullopt;
  const std::optional<SharedMemory> region = SharedMemory::Map(descriptors.back());
  if (!region || region->Text().size() > kMaxPayloadSize) return std::nullopt;
  return std::string(region->Text());
}

}  // namespace bulkhead::ipc
