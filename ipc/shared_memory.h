#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "base/unique_fd.h"

namespace bulkhead::ipc {

// A mapped region that another process may map too. It has no name to leak, and its size is sealed, so the other side
// cannot make our reads fault. Its contents can still change under us: read a value once, then check it.
class SharedMemory {
 public:
  enum class Access : bool { kReadOnly, kReadWrite };

  // Zeroed. A page takes memory only once it is touched. Absent if the system refuses, or if `size` is 0.
  static std::optional<SharedMemory> Create(size_t size);
  // Maps the whole of a region that came from a peer. Absent if `fd` is anything else.
  static std::optional<SharedMemory> Map(const UniqueFd& fd, Access access = Access::kReadOnly);
  // A region with a copy of `bytes`, which is never mapped here. Invalid if the system refuses.
  static UniqueFd CreateWith(std::string_view bytes);

  SharedMemory(SharedMemory&&) noexcept;
  SharedMemory& operator=(SharedMemory&&) noexcept;
  ~SharedMemory();

  std::span<std::byte> Bytes() const { return bytes_; }
  std::string_view Text() const { return {reinterpret_cast<const char*>(bytes_.data()), bytes_.size()}; }

  // The descriptor to send, for a region from Create(). The mapping does not need it.
  UniqueFd TakeDescriptor() { return std::move(fd_); }
  UniqueFd DuplicateDescriptor() const { return fd_.Duplicate(); }

  // The mapping then lasts as long as the process.
  std::span<std::byte> KeepMapped() &&;

  // Gives whole pages of a writable region back to the system. They read as zeros afterwards, in every process.
  void Discard(size_t offset, size_t size);

 private:
  struct Mapping;
  explicit SharedMemory(std::unique_ptr<Mapping> mapping);

  UniqueFd fd_;
  std::unique_ptr<Mapping> mapping_;
  std::span<std::byte> bytes_;
};

}  // namespace bulkhead::ipc
