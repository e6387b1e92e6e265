#include "renderer_process/web/scheduling/task_signal.h"

#include <array>
#include <tuple>

namespace bulkhead::web {

std::string_view NameOf(TaskPriority priority) {
  return std::array{"user-blocking", "user-visible", "background"}[std::to_underlying(priority)];
}

// https://wicg.github.io/scheduling-apis/#create-a-dependent-task-signal
TaskSignal& TaskSignal::Any(const std::vector<AbortSignal*>& signals, const AnyInit& init) {
  TaskSignal* const* followed = std::get_if<TaskSignal*>(&init.priority);
  TaskSignal& result = *Make<TaskSignal>(followed ? (*followed)->priority_ : std::get<TaskPriority>(init.priority));
  result.AbortWithAnyOf(signals);
  result.priority_source_ = followed ? (*followed)->priority_source_.Get() : nullptr;
  if (result.priority_source_) result.priority_source_->followers_.emplace_back(&result);
  return result;
}

TaskSignal* TaskSignal::From(AbortSignal* signal) {
  return signal && signal->InterfaceName() == "TaskSignal" ? static_cast<TaskSignal*>(signal) : nullptr;
}

void TaskSignal::Trace(Visitor* visitor) const {
  AbortSignal::Trace(visitor);
  visitor->Trace(priority_source_);
  TraceAll(visitor, followers_);
  TraceAll(visitor, observers_);
}

// https://wicg.github.io/scheduling-apis/#tasksignal-signal-priority-change
DomResult<void> TaskSignal::SignalPriorityChange(TaskPriority priority) {
  if (is_changing_) return Fail(DomError::kNotAllowed, "The priority cannot change during a prioritychange event.");
  if (priority == priority_) return {};
  is_changing_ = true;
  TaskPriorityChangeEventInit init;
  init.previous_priority = std::exchange(priority_, priority);
  for (PriorityObserver* observer : observers_) observer->OnPriorityChange();
  FireEvent(*Make<TaskPriorityChangeEvent>("prioritychange"_name, init));
  // A listener may add followers, and those start with the new priority.
  // NOLINTNEXTLINE(modernize-loop-convert)
  for (size_t index = 0, count = followers_.size(); index < count; ++index) {
    std::ignore = followers_[index]->SignalPriorityChange(priority);
  }
  is_changing_ = false;
  return {};
}

}  // namespace bulkhead::web
