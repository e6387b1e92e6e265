#include "renderer_process/bindings/off_heap_memory.h"

#include <utility>

namespace bulkhead::bindings {

OffHeapMemory::OffHeapMemory(v8::Isolate* isolate) : isolate_(isolate) {
  isolate->AddGCEpilogueCallback(DidCollect, this, v8::kGCTypeMarkSweepCompact);
}

OffHeapMemory::~OffHeapMemory() {
  isolate_->RemoveGCEpilogueCallback(DidCollect, this);
  Retract();
}

void OffHeapMemory::DidCollect(v8::Isolate*, v8::GCType, v8::GCCallbackFlags, void* self) {
  static_cast<OffHeapMemory*>(self)->Retract();
}

void OffHeapMemory::Report() {
  reported_ += unreported_;
  isolate_->AdjustAmountOfExternalAllocatedMemory(std::exchange(unreported_, 0));
}

void OffHeapMemory::Retract() { isolate_->AdjustAmountOfExternalAllocatedMemory(-std::exchange(reported_, 0)); }

}  // namespace bulkhead::bindings
