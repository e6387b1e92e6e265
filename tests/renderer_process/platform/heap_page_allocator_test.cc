#include "renderer_process/platform/heap_page_allocator.h"

#include <gtest/gtest.h>

#include <set>

namespace bulkhead {
namespace {

constexpr size_t kPage = HeapPageAllocator::kHeapPageSize;

char* AllocateFrom(HeapPageAllocator& allocator, size_t length) {
  return static_cast<char*>(allocator.AllocatePages(nullptr, length, kPage, v8::PageAllocator::kReadWrite));
}

TEST(HeapPageAllocatorTest, GivesDistinctAlignedPagesAcrossBlocks) {
  HeapPageAllocator allocator;
  std::set<char*> pages;
  for (int count = 0; count < 40; ++count) {
    char* page = AllocateFrom(allocator, count % 10 == 0 ? 3 * kPage : kPage);
    EXPECT_EQ(reinterpret_cast<uintptr_t>(page) % kPage, 0u);
    page[kPage - 1] = 1;
    pages.insert(page);
  }
  EXPECT_EQ(pages.size(), 40u);
}

TEST(HeapPageAllocatorTest, ReusesAFreedPageWithItsContentsGone) {
  HeapPageAllocator allocator;
  char* page = AllocateFrom(allocator, kPage);
  page[5] = 1;
  ASSERT_TRUE(allocator.SetPermissions(page, kPage, v8::PageAllocator::kNoAccess));
  ASSERT_TRUE(allocator.FreePages(page, kPage));
  EXPECT_EQ(AllocateFrom(allocator, kPage), page);
  EXPECT_EQ(page[5], 0);
}

TEST(HeapPageAllocatorTest, RecommitsADecommittedPage) {
  HeapPageAllocator allocator;
  char* page = AllocateFrom(allocator, kPage);
  page[5] = 1;
  ASSERT_TRUE(allocator.DecommitPages(page, kPage));
  ASSERT_TRUE(allocator.RecommitPages(page, kPage, v8::PageAllocator::kReadWrite));
  EXPECT_EQ(page[5], 0);
}

}  // namespace
}  // namespace bulkhead
