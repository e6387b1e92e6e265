#include "ipc/shared_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <boost/interprocess/mapped_region.hpp>

#include "base/files.h"

namespace bulkhead::ipc {
namespace {

namespace interprocess = boost::interprocess;

constexpr int kSizeSeals = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL;

UniqueFd CreateSealedRegion(size_t size) {
  UniqueFd fd(memfd_create("bulkhead", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!fd || ftruncate(fd.Get(), static_cast<off_t>(size)) != 0 || fcntl(fd.Get(), F_ADD_SEALS, kSizeSeals) != 0) {
    return {};
  }
  return fd;
}

// What mapped_region needs to know of a descriptor.
struct MappableDescriptor {
  interprocess::mapping_handle_t get_mapping_handle() const { return {.handle = fd, .is_xsi = false}; }
  int fd;
};

}  // namespace

struct SharedMemory::Mapping {
  interprocess::mapped_region region;
};

std::optional<SharedMemory> SharedMemory::Create(size_t size) {
  UniqueFd fd = CreateSealedRegion(size);
  std::optional<SharedMemory> memory = Map(fd, Access::kReadWrite);
  if (memory) memory->fd_ = std::move(fd);
  return memory;
}

std::optional<SharedMemory> SharedMemory::Map(const UniqueFd& fd, Access access) {
  const int seals = fcntl(fd.Get(), F_GET_SEALS);
  if (seals < 0 || (seals & kSizeSeals) != kSizeSeals) return std::nullopt;
  const auto mode = access == Access::kReadWrite ? interprocess::read_write : interprocess::read_only;
  try {
    return SharedMemory(std::make_unique<Mapping>(interprocess::mapped_region(MappableDescriptor{fd.Get()}, mode)));
  } catch (const interprocess::interprocess_exception&) {
    return std::nullopt;
  }
}

UniqueFd SharedMemory::CreateWith(std::string_view bytes) {
  UniqueFd fd = CreateSealedRegion(bytes.size());
  return fd && WriteAll(fd.Get(), bytes) ? std::move(fd) : UniqueFd();
}

SharedMemory::SharedMemory(std::unique_ptr<Mapping> mapping)
    : mapping_(std::move(mapping)),
      bytes_(static_cast<std::byte*>(mapping_->region.get_address()), mapping_->region.get_size()) {}
SharedMemory::SharedMemory(SharedMemory&&) noexcept = default;
SharedMemory& SharedMemory::operator=(SharedMemory&&) noexcept = default;
SharedMemory::~SharedMemory() = default;

std::span<std::byte> SharedMemory::KeepMapped() && {
  std::ignore = mapping_.release();
  return bytes_;
}

void SharedMemory::Discard(size_t offset, size_t size) {
  madvise(bytes_.subspan(offset, size).data(), size, MADV_REMOVE);
}

}  // namespace bulkhead::ipc
