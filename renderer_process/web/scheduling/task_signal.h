#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "renderer_process/dom/events/event.h"
#include "renderer_process/web/abort_signal.h"

// https://wicg.github.io/scheduling-apis/#sec-controlling-tasks
namespace bulkhead::web {

enum class TaskPriority : uint8_t { kUserBlocking, kUserVisible, kBackground };
std::string_view NameOf(TaskPriority priority);

// What a TaskSignal tells of a new priority, before any listener.
class PriorityObserver : public AbortAlgorithm {
 public:
  virtual void OnPriorityChange() = 0;
};

class TaskSignal final : public AbortSignal {
 public:
  struct AnyInit {
    std::variant<TaskSignal*, TaskPriority> priority = TaskPriority::kUserVisible;
  };

  explicit TaskSignal(TaskPriority priority) : priority_(priority) {}
  static TaskSignal& Any(const std::vector<AbortSignal*>& signals, const AnyInit& init);
  // Null for any other kind of signal.
  static TaskSignal* From(AbortSignal* signal);

  std::string_view InterfaceName() const override { return "TaskSignal"; }
  void Trace(Visitor* visitor) const override;

  TaskPriority Priority() const { return priority_; }
  std::string_view PriorityName() const { return NameOf(priority_); }
  void AddObserver(PriorityObserver& observer) { observers_.emplace_back(&observer); }
  void RemoveObserver(PriorityObserver& observer) { std::erase(observers_, &observer); }
  DomResult<void> SignalPriorityChange(TaskPriority priority);

 private:
  TaskPriority priority_;
  bool is_changing_ = false;
  WeakMember<TaskSignal> priority_source_ = this;  // Null if the priority is fixed.
  std::vector<Member<TaskSignal>> followers_;
  std::vector<Member<PriorityObserver>> observers_;
};

class TaskController final : public AbortController {
 public:
  struct Init {
    TaskPriority priority = TaskPriority::kUserVisible;
  };

  explicit TaskController(const Init& init) : AbortController(*Make<TaskSignal>(init.priority)) {}

  std::string_view InterfaceName() const override { return "TaskController"; }
  DomResult<void> SetPriority(TaskPriority priority) const {
    return TaskSignal::From(&Signal())->SignalPriorityChange(priority);
  }
};

struct TaskPriorityChangeEventInit : dom::EventInit {
  TaskPriority previous_priority = TaskPriority::kUserVisible;
};

class TaskPriorityChangeEvent final : public dom::Event {
 public:
  TaskPriorityChangeEvent(Atom type, const TaskPriorityChangeEventInit& init)
      : Event(std::move(type), init), previous_priority_(init.previous_priority) {}

  std::string_view InterfaceName() const override { return "TaskPriorityChangeEvent"; }
  std::string_view PreviousPriority() const { return NameOf(previous_priority_); }

 private:
  TaskPriority previous_priority_;
};

}  // namespace bulkhead::web
