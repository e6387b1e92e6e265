#pragma once

#include "base/message_loop.h"

namespace bulkhead::scheduler {

// Promise reactions and our own microtasks share one queue, and V8 keeps it, so the event loop reaches it through this.
class MicrotaskQueue {
 public:
  virtual ~MicrotaskQueue() = default;

  virtual void Enqueue(Task microtask) = 0;

  // Drains the queue, unless a script or another checkpoint is on the stack.
  // https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
  virtual void PerformCheckpoint() = 0;
  virtual bool IsRunning() const = 0;
};

}  // namespace bulkhead::scheduler
