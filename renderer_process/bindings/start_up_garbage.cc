#include "renderer_process/bindings/start_up_garbage.h"

#include <v8-isolate.h>
#include <v8-statistics.h>

#include <chrono>

#include "base/message_loop.h"

namespace bulkhead::bindings {
namespace {

size_t UsedHeapSize() {
  v8::HeapStatistics heap;
  v8::Isolate::GetCurrent()->GetHeapStatistics(&heap);
  return heap.used_heap_size();
}

}  // namespace

void CollectStartUpGarbageSoon() {
  static constexpr std::chrono::milliseconds kWait(300);
  // A smaller heap has run no script. A larger one takes long to collect, and V8 shrinks it by itself.
  constexpr size_t kLeast = size_t{1} << 20;
  constexpr size_t kMost = size_t{8} << 20;
  static thread_local uint64_t loads = 0;
  MessageLoop::Current().Runner().PostDelayed(kWait, [load = ++loads] {
    const size_t size = load == loads ? UsedHeapSize() : 0;
    if (size < kLeast || size > kMost) return;
    MessageLoop::Current().Runner().PostDelayed(kWait, [size] {
      if (UsedHeapSize() == size) v8::Isolate::GetCurrent()->LowMemoryNotification();
    });
  });
}

}  // namespace bulkhead::bindings
