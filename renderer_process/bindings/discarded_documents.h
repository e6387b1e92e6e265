#pragma once

namespace bulkhead::bindings {

// A document that has been replaced keeps a context, styles and boxes alive until the next full collection. V8 sees
// little of that, and would let hundreds pile up. This starts a collection once they may be a large part of the heap.
void DidDiscardDocument();

}  // namespace bulkhead::bindings
