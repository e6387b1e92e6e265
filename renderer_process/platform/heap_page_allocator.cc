#include "renderer_process/platform/heap_page_allocator.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>

namespace bulkhead {
namespace {

constexpr size_t kHeapBlockSize = 2 * 1024 * 1024;
// Of each thread. A small heap, such as an idle worker's, touches little of its pages.
constexpr size_t kOrdinaryHeapPages = 16;

int ProtectionFor(v8::PageAllocator::Permission permission) {
  if (permission == v8::PageAllocator::kReadWrite) return PROT_READ | PROT_WRITE;
  return permission == v8::PageAllocator::kRead ? PROT_READ : PROT_NONE;
}

char* MapAligned(size_t length, size_t alignment, int protection) {
  void* mapped = mmap(nullptr, length + alignment, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const size_t skipped = -reinterpret_cast<uintptr_t>(mapped) % alignment;
  char* start = static_cast<char*>(mapped) + skipped;
  if (skipped > 0) munmap(mapped, skipped);
  munmap(start + length, alignment - skipped);
  return start;
}

}  // namespace

size_t HeapPageAllocator::CommitPageSize() { return getpagesize(); }

void* HeapPageAllocator::AllocatePages(void*, size_t length, size_t alignment, Permission permission) {
  if (length != kHeapPageSize || alignment > kHeapPageSize)
    return MapAligned(length, alignment, ProtectionFor(permission));

  // A heap page is usable from the start, even if it is only reserved: a block with mixed permissions cannot be huge.
  static thread_local size_t taken_by_thread = 0;
  const std::scoped_lock lock(mutex_);
  const bool is_huge = ++taken_by_thread > kOrdinaryHeapPages && free_pages_.empty();
  std::vector<void*>& pages = is_huge ? fresh_huge_pages_ : free_pages_;
  if (pages.empty()) {
    char* block = MapAligned(kHeapBlockSize, kHeapBlockSize, PROT_READ | PROT_WRITE);
    if (!block) return nullptr;
    if (is_huge) madvise(block, kHeapBlockSize, MADV_HUGEPAGE);
    for (size_t end = kHeapBlockSize; end > 0; end -= kHeapPageSize) pages.push_back(block + end - kHeapPageSize);
  }
  void* page = pages.back();
  pages.pop_back();
  return page;
}

bool HeapPageAllocator::FreePages(void* address, size_t length) {
  if (length != kHeapPageSize) return munmap(address, length) == 0;
  if (!SetPermissions(address, length, kReadWrite) || !DiscardSystemPages(address, length)) return false;
  const std::scoped_lock lock(mutex_);
  free_pages_.push_back(address);
  return true;
}

bool HeapPageAllocator::ReleasePages(void* address, size_t length, size_t new_length) {
  return munmap(static_cast<char*>(address) + new_length, length - new_length) == 0;
}

bool HeapPageAllocator::SetPermissions(void* address, size_t length, Permission permission) {
  return mprotect(address, length, ProtectionFor(permission)) == 0;
}

bool HeapPageAllocator::DiscardSystemPages(void* address, size_t length) {
  return madvise(address, length, MADV_DONTNEED) == 0;
}

bool HeapPageAllocator::DecommitPages(void* address, size_t length) {
  return SetPermissions(address, length, kNoAccess) && DiscardSystemPages(address, length);
}

}  // namespace bulkhead
