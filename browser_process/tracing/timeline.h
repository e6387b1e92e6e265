#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "ipc/recording.h"

namespace bulkhead::browser {

// A finished recording: the events of all processes, in order of the one monotonic clock that they share.
class Timeline {
 public:
  using Event = trace::Event;
  using ThreadKey = std::pair<int32_t, int32_t>;  // A pid and a tid.

  struct Process {
    int32_t pid;
    std::string name;  // As in "Renderer 2 (http://a.test)".
  };

  // A post and its task, or a message's sending and its receipt. Either end may be missing.
  struct Flow {
    const Event* start = nullptr;
    const Event* due = nullptr;  // When a delayed task joined its queue.
    const Event* end = nullptr;
  };

  explicit Timeline(std::vector<ipc::Recording::Process> recorded);

  static ThreadKey ThreadOf(const Event& event) { return {event.pid, event.tid}; }

  const std::vector<const Event*>& Events() const { return events_; }
  // In the order in which they were started.
  const std::vector<Process>& Processes() const { return processes_; }
  const std::map<ThreadKey, std::string>& ThreadNames() const { return thread_names_; }
  Flow FlowOf(const Event& event) const;
  // Says why, if a process stopped recording before the end.
  const std::optional<std::string>& Truncation() const { return truncation_; }

 private:
  void NameProcesses();

  std::vector<ipc::Recording::Process> recorded_;
  std::vector<const Event*> events_;
  std::vector<Process> processes_;
  std::map<ThreadKey, std::string> thread_names_;
  std::unordered_map<trace::FlowId, Flow> flows_;
  std::optional<std::string> truncation_;
};

}  // namespace bulkhead::browser
