#pragma once

#include <v8-isolate.h>

#include <cstddef>
#include <cstdint>

namespace bulkhead::bindings {

// A collected object is small, but the text or the bytes that it owns may be large, and the collector cannot see them.
// A script that makes such garbage in a loop would run out of memory before a collection seemed due. So V8 is told of
// all that may have been allocated since its last full collection.
class OffHeapMemory {
 public:
  explicit OffHeapMemory(v8::Isolate* isolate);
  ~OffHeapMemory();
  OffHeapMemory(const OffHeapMemory&) = delete;
  OffHeapMemory& operator=(const OffHeapMemory&) = delete;

  // It may collect garbage.
  void DidAllocate(size_t bytes) {
    unreported_ += static_cast<int64_t>(bytes);
    if (unreported_ >= kReportingStep) [[unlikely]]
      Report();
  }

 private:
  static constexpr int64_t kReportingStep = 1 << 20;

  static void DidCollect(v8::Isolate* isolate, v8::GCType, v8::GCCallbackFlags, void* self);
  void Report();
  void Retract();

  v8::Isolate* isolate_;
  int64_t unreported_ = 0;
  int64_t reported_ = 0;
};

}  // namespace bulkhead::bindings
