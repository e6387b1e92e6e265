#include "renderer_process/bindings/discarded_documents.h"

#include <v8-isolate.h>
#include <v8-statistics.h>

#include "base/message_loop.h"

namespace bulkhead::bindings {

void DidDiscardDocument() {
  constexpr size_t kFewestWorthCollecting = 10;
  // A large heap takes long to mark, so it waits for more.
  constexpr size_t kHeapBytesPerDocument = size_t{2} << 20;
  static thread_local size_t discarded = 0;
  if (++discarded < kFewestWorthCollecting) return;
  v8::Isolate* isolate = v8::Isolate::GetCurrent();
  v8::HeapStatistics heap;
  isolate->GetHeapStatistics(&heap);
  if (discarded < heap.used_heap_size() / kHeapBytesPerDocument) return;
  discarded = 0;
  // In a task of its own, where nothing on the stack points to them.
  MessageLoop::Current().Runner().Post([isolate] {
    isolate->MemoryPressureNotification(v8::MemoryPressureLevel::kModerate);
    isolate->MemoryPressureNotification(v8::MemoryPressureLevel::kNone);
  });
}

}  // namespace bulkhead::bindings
