#include "ipc/byte_ring.h"

#include <algorithm>

namespace bulkhead::ipc {

std::optional<ByteRing> ByteRing::CreateForWriting() {
  std::optional<SharedMemory> memory = SharedMemory::Create(kCapacity);
  return memory ? std::optional(ByteRing(std::move(*memory))) : std::nullopt;
}

std::optional<ByteRing> ByteRing::MapForReading(const UniqueFd& fd) {
  std::optional<SharedMemory> memory = SharedMemory::Map(fd);
  return memory && memory->Bytes().size() == kCapacity ? std::optional(ByteRing(std::move(*memory))) : std::nullopt;
}

void ByteRing::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::span<char> part = Advance(bytes.size());
    bytes.remove_prefix(bytes.copy(part.data(), part.size()));
  }
}

void ByteRing::Read(size_t count, std::string* out) {
  while (count > 0) {
    const std::span<char> part = Advance(count);
    if (out) out->append(part.data(), part.size());
    count -= part.size();
  }
}

std::span<char> ByteRing::Advance(size_t count) {
  const std::span part(reinterpret_cast<char*>(memory_.Bytes().data()) + position_,
                       std::min(count, kCapacity - position_));
  position_ = (position_ + part.size()) % kCapacity;
  return part;
}

}  // namespace bulkhead::ipc
