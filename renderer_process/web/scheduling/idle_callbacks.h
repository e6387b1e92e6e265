#pragma once

#include <cstdint>
#include <map>
#include <string_view>

#include "renderer_process/scheduler/event_loop.h"
#include "renderer_process/web/scheduling/scheduling_state.h"

// https://w3c.github.io/requestidlecallback/
namespace bulkhead::web {

class IdleDeadline final : public ScriptObject {
 public:
  IdleDeadline(TimeTicks period_end, bool did_timeout) : period_end_(period_end), did_timeout_(did_timeout) {}

  std::string_view InterfaceName() const override { return "IdleDeadline"; }
  double TimeRemaining() const;
  bool DidTimeout() const { return did_timeout_; }

 private:
  TimeTicks period_end_;
  bool did_timeout_;
};

// A window's requestIdleCallback().
class IdleCallbacks {
 public:
  struct Options {
    uint32_t timeout = 0;
  };

  explicit IdleCallbacks(GlobalScope& global) : global_(global) {}
  void Trace(Visitor* visitor) const;

  uint32_t Request(ScheduledCallback& callback, const Options& options);
  void Cancel(uint32_t handle);

 private:
  struct Waiting {
    Member<ScheduledCallback> callback;
    scheduler::DelayedTaskId timeout;
  };

  void ScheduleIdlePeriod(TimeTicks earliest);
  void StartIdlePeriod();
  void InvokeNext();
  void Invoke(uint32_t handle, TimeTicks deadline, bool did_timeout);

  GlobalScope& global_;
  std::map<uint32_t, Waiting> waiting_;
  uint32_t last_handle_ = 0;
  uint32_t last_runnable_handle_ = 0;  // Later ones wait for the next idle period.
  TimeTicks period_end_;
  bool is_scheduled_ = false;
  bool has_waited_for_frame_ = false;
};

}  // namespace bulkhead::web
