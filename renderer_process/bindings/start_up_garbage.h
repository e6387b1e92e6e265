#pragma once

namespace bulkhead::bindings {

// Making a context's interfaces leaves megabytes of garbage, which a page that then sits still would keep for ever.
// Call this when a page has loaded. If its heap is small and soon stops growing, that memory is given back.
void CollectStartUpGarbageSoon();

}  // namespace bulkhead::bindings
