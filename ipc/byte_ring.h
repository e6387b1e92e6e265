#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "ipc/shared_memory.h"

namespace bulkhead::ipc {

// One side of a circular buffer in shared memory. No index is shared: each side keeps its own position, and messages
// say how much has been written and how much read. So a peer that lies can spoil nothing but the bytes.
class ByteRing {
 public:
  static constexpr size_t kCapacity = size_t{1} << 20;

  static std::optional<ByteRing> CreateForWriting();
  static std::optional<ByteRing> MapForReading(const UniqueFd& fd);

  UniqueFd TakeDescriptor() { return memory_.TakeDescriptor(); }

  // The caller knows that there is room.
  void Write(std::string_view bytes);
  // Appends the next `count` bytes to `out`, or skips them if that is null.
  void Read(size_t count, std::string* out);

 private:
  explicit ByteRing(SharedMemory memory) : memory_(std::move(memory)) {}

  // Steps over the next bytes, up to `count` of them or the end of the region.
  std::span<char> Advance(size_t count);

  SharedMemory memory_;
  size_t position_ = 0;
};

}  // namespace bulkhead::ipc
