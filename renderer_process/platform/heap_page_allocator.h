#pragma once

#include <v8-platform.h>

#include <cstddef>
#include <mutex>
#include <vector>

namespace bulkhead {

// Where the DOM's heaps get their memory. A script that builds a large tree would otherwise spend a fifth of its time
// in the kernel, mapping each 128 KiB page and faulting in each 4 KiB of it. So pages are cut from 2 MiB blocks, and
// once a thread has outgrown the first, the further blocks are huge pages. Small documents never pay for one.
class HeapPageAllocator final : public v8::PageAllocator {
 public:
  static constexpr size_t kHeapPageSize = 128 * 1024;

  size_t AllocatePageSize() override { return CommitPageSize(); }
  size_t CommitPageSize() override;
  // The kernel chooses the addresses.
  void SetRandomMmapSeed(int64_t) override {}
  void* GetRandomMmapAddr() override { return nullptr; }

  using PageAllocator::AllocatePages;
  void* AllocatePages(void* hint, size_t length, size_t alignment, Permission permission) override;
  bool FreePages(void* address, size_t length) override;
  bool ReleasePages(void* address, size_t length, size_t new_length) override;
  bool SetPermissions(void* address, size_t length, Permission permission) override;
  bool RecommitPages(void* address, size_t length, Permission permission) override {
    return SetPermissions(address, length, permission);
  }
  bool DiscardSystemPages(void* address, size_t length) override;
  bool DecommitPages(void* address, size_t length) override;

 private:
  std::mutex mutex_;
  std::vector<void*> free_pages_;  // They read as zeros, and take no memory.
  std::vector<void*> fresh_huge_pages_;
};

}  // namespace bulkhead
