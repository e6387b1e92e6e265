#pragma once

#include <memory>
#include <utility>

#include "renderer_process/platform/heap.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::web {

// Lets other threads post tasks to a collected object, which holds one of these. It does not keep that object alive.
template <typename T>
class Mailbox {
 public:
  // Any thread may copy and use it.
  class Address {
   public:
    // `steps` take the object. They are dropped if it has gone, or has closed its mailbox.
    template <typename Steps>
    void Post(scheduler::TaskSource source, Steps steps,
              std::source_location from = std::source_location::current()) const {
      Task task = [target = target_, steps = std::move(steps)] mutable {
        if (const auto object = target.lock(); object && *object) steps(**object);
      };
      loop_.Post(source, std::move(task), from);
    }

   private:
    friend class Mailbox;
    explicit Address(std::weak_ptr<WeakPersistent<T>> target) : target_(std::move(target)) {}

    scheduler::EventLoopHandle loop_ = scheduler::EventLoop::Current().Handle();
    std::weak_ptr<WeakPersistent<T>> target_;
  };

  Address Open(T& object) {
    if (!target_) target_ = std::make_shared<WeakPersistent<T>>(&object);
    return Address(target_);
  }
  // Returns whether it was open.
  bool Close() { return std::exchange(target_, nullptr) != nullptr; }

 private:
  std::shared_ptr<WeakPersistent<T>> target_;
};

}  // namespace bulkhead::web
