#pragma once

#include <optional>
#include <string_view>

#include "renderer_process/web/scheduling/task_signal.h"

namespace bulkhead::web {

// The priority and the signal of a task. They follow it through `await`, so that scheduler.yield() inherits them.
// https://wicg.github.io/scheduling-apis/#scheduling-state
class SchedulingState final : public ScriptObject {
 public:
  SchedulingState(std::optional<TaskPriority> fixed_priority, AbortSignal* signal)
      : fixed_priority_(fixed_priority), signal_(signal) {}

  std::string_view InterfaceName() const override { return "SchedulingState"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    visitor->Trace(signal_);
  }

  AbortSignal* Signal() const { return signal_.Get(); }
  TaskPriority Priority() const {
    const TaskSignal* source = TaskSignal::From(signal_.Get());
    return fixed_priority_.value_or(source ? source->Priority() : TaskPriority::kUserVisible);
  }

 private:
  std::optional<TaskPriority> fixed_priority_;
  Member<AbortSignal> signal_;
};

// A script's function that runs with a scheduling state.
class ScheduledCallback : public GcObject {
 public:
  // Settles `result` with the outcome, before the microtasks run. Without one, an exception is reported.
  virtual void Invoke(SchedulingState& state, ScriptObject* argument, Promise* result) = 0;
};

}  // namespace bulkhead::web
