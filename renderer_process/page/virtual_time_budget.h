#pragma once

#include <utility>
#include <vector>

#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::page {

// --virtual-time-budget. Documents that share an event loop share its clock, so each new one extends the budget for
// all, and they hear together that it is spent.
class VirtualTimeBudget {
 public:
  void Grant(TimeDelta budget, Task on_spent) {
    waiters_.push_back(std::move(on_spent));
    scheduler::EventLoop::Current().StartVirtualTime(budget, [this] {
      for (Task& waiter : std::exchange(waiters_, {})) waiter();
    });
  }

 private:
  std::vector<Task> waiters_;
};

}  // namespace bulkhead::page
