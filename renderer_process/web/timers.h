#pragma once

#include <cstdint>
#include <unordered_map>

#include "renderer_process/platform/heap.h"
#include "renderer_process/platform/script_object.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::web {

class GlobalScope;

// setTimeout() and setInterval(). https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timers
class Timers {
 public:
  using Handler = Callback<void()>;
  enum class Repeat : bool { kNo, kYes };

  explicit Timers(GlobalScope& global) : global_(global) {}
  void Trace(Visitor* visitor) const;

  int32_t Set(Handler& handler, int32_t milliseconds, Repeat repeat);
  void Clear(int32_t id);
  void ClearAll() { timers_.clear(); }

 private:
  struct Timer {
    Member<Handler> handler;
    int32_t milliseconds;
    Repeat repeat;
    int nesting_level;
    scheduler::DelayedTaskId task = {};
  };

  void Schedule(int32_t id, Timer& timer);
  void RunIfStillSet(int32_t id);

  GlobalScope& global_;  // Owns this.
  std::unordered_map<int32_t, Timer> timers_;
  int32_t last_id_ = 0;
  int running_level_ = 0;
};

}  // namespace bulkhead::web
