#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "browser_process/explain/promise_jobs.h"
#include "browser_process/explain/report_draft.h"

namespace bulkhead::browser::explain {

// Turns the events of the event loops into steps and jobs. It leaves out the tasks that no script asked for and in
// which none ran, such as most of the parser's.
class LoopSteps {
 public:
  using Event = trace::Event;

  LoopSteps(const Timeline& timeline, ReportDraft& report);

  // Takes every event, in order.
  void Add(const Event& event);
  // The step of the API call that is running on the event's thread.
  int CallAround(const Event& event) { return InnermostAt(event).call; }

 private:
  // What a thread is in the middle of, innermost last.
  struct Activity {
    int call = kNone;  // A step.
    int job = kNone;
    int start_step = kNone;  // Of the job.
    bool is_microtask = false;
    StackFrame callback;  // The call's function argument.
  };

  void FindShownTasks();
  void Begin(const Event& event);
  void End(const Event& event, bool of_microtask);
  void Instant(const Event& event);

  void BeginCall(const Event& event);
  void AddPosted(const Event& event, int loop, Job job);
  void AddCallback(const Event& event);
  void AddConsole(const Event& event);
  void AdvancePromiseJobs(const Event& event);
  void Run(const Event& event, int job, bool is_microtask);
  void Queue(const Event& event, int job);
  void Cancel(const Event& event, int job);
  // The step at which a job moves: the API call's that does it, or else a new one.
  int StepFor(Step::Kind kind, const Event& event, int job);

  // The innermost call or job.
  Activity InnermostAt(const Event& event);
  int NewJob(Job job);
  int JobOf(const Event& event) const;
  int LoopAt(const Event& event) { return report_.LoopOf(Timeline::ThreadOf(event)); }
  std::vector<Activity>& ActivitiesAt(const Event& event) { return activities_[Timeline::ThreadOf(event)]; }

  const Timeline& timeline_;
  ReportDraft& report_;
  PromiseJobs promise_jobs_;
  std::unordered_set<const Event*> shown_tasks_;  // Their beginnings, and their posts.
  std::map<Timeline::ThreadKey, std::vector<Activity>> activities_;
  std::unordered_map<trace::FlowId, int> jobs_by_flow_;
  std::map<int, int> last_move_;  // By loop, the last step that changed its queues.
  std::map<std::pair<int, std::string>, std::deque<int>> listeners_;
  int last_order_ = 0;
};

}  // namespace bulkhead::browser::explain
