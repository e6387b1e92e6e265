#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "renderer_process/scheduler/event_loop.h"
#include "renderer_process/web/scheduling/idle_callbacks.h"
#include "renderer_process/web/scheduling/scheduling_state.h"

namespace bulkhead::web {

// scheduler.postTask() and yield(). https://wicg.github.io/scheduling-apis/#sec-scheduler
//
// The tasks wait here, since a signal can move or remove them. For each, the event loop's queue of that priority gets a
// turn, which runs whichever task is then first.
class Scheduler final : public ScriptObject {
 public:
  struct PostOptions {
    double delay = 0;
    std::optional<TaskPriority> priority;
    AbortSignal* signal = nullptr;
  };

  explicit Scheduler(GlobalScope& global);
  std::string_view InterfaceName() const override { return "Scheduler"; }
  void Trace(Visitor* visitor) const override;

  DomResult<Promise*> PostTask(ScriptRealm& realm, ScheduledCallback& callback, const PostOptions& options);
  // `inherited` is the state of the code that yields, if it has one.
  Promise& Yield(ScriptRealm& realm, SchedulingState* inherited);

  IdleCallbacks& Idle() { return idle_callbacks_; }

 private:
  class Entry;
  class SignalWatch;

  Promise& Schedule(ScriptRealm& realm, SchedulingState& state, ScheduledCallback* callback, TimeDelta delay);
  void Enqueue(Entry& entry);
  void RunFirst(size_t queue);
  void Forget(Entry& entry);

  Member<GlobalScope> global_;
  std::array<std::map<uint64_t, Member<Entry>>, 6> queues_;  // As their task sources are ordered.
  std::unordered_map<const AbortSignal*, Member<SignalWatch>> watches_;
  uint64_t next_order_ = 1;
  IdleCallbacks idle_callbacks_;
};

}  // namespace bulkhead::web
