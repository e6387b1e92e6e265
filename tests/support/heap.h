#pragma once

namespace bulkhead::testing {

// Collects the heap of heap_test_main. The stack is not scanned, so only Persistents keep objects alive.
void CollectGarbage();

}  // namespace bulkhead::testing
