// The main() of tests that need a garbage-collected heap, but no script.

#include <cppgc/default-platform.h>
#include <cppgc/heap.h>
#include <gmock/gmock.h>
#include <v8-initialization.h>

#include "renderer_process/platform/heap.h"
#include "tests/support/heap.h"

namespace {

cppgc::Heap* test_heap = nullptr;

}  // namespace

void bulkhead::testing::CollectGarbage() {
  test_heap->ForceGarbageCollectionSlow("test", "asked for", cppgc::Heap::StackState::kNoHeapPointers);
}

int main(int argc, char** argv) {
  testing::InitGoogleMock(&argc, argv);
  const auto platform = std::make_shared<cppgc::DefaultPlatform>(1);
  v8::V8::InitializePlatform(platform->GetV8Platform());
  cppgc::InitializeProcess(platform->GetPageAllocator());
  cppgc::Heap::HeapOptions options;
  options.marking_support = cppgc::Heap::MarkingType::kAtomic;
  options.sweeping_support = cppgc::Heap::SweepingType::kAtomic;
  // Without a stack scan, it collects only when a test asks.
  options.stack_support = cppgc::Heap::StackSupport::kNoConservativeStackScan;
  test_heap = cppgc::Heap::Create(platform, std::move(options)).release();
  bulkhead::current_heap = &test_heap->GetAllocationHandle();
  return RUN_ALL_TESTS();
}
