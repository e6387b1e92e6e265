#pragma once

#include <map>
#include <string_view>
#include <utility>

#include "browser_process/explain/report.h"
#include "browser_process/tracing/timeline.h"

namespace bulkhead::browser::explain {

// A report while it is being built: it turns the recording's pids, tids, script ids and stacks into indices.
class ReportDraft : public Report {
 public:
  using Event = trace::Event;

  explicit ReportDraft(const Timeline& timeline);

  int NextStep() const { return static_cast<int>(steps.size()); }
  Step& AddStep(Step::Kind kind, const Event& event, int loop = kNone);
  void AddScript(const Event& event);

  int LaneOf(Timeline::ThreadKey thread);
  int LoopOf(Timeline::ThreadKey thread);
  // Parses what recording/script_steps.cc has written: a line for each frame. kNone if there is none.
  int StackOf(const Event& event, std::string_view text);
  // The innermost frame, or an empty one.
  StackFrame TopOf(int stack) const { return stack == kNone ? StackFrame() : stacks[stack].front(); }

 private:
  int ScriptOf(const Event& event, int id);

  const Timeline& timeline_;
  std::map<Timeline::ThreadKey, int> lane_indices_;
  std::map<Timeline::ThreadKey, int> loop_indices_;
  std::map<std::pair<Timeline::ThreadKey, int>, int> script_indices_;
  std::map<std::pair<Timeline::ThreadKey, std::string_view>, int> stack_indices_;
};

}  // namespace bulkhead::browser::explain
