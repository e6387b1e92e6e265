#include "browser_process/explain/promise_jobs.h"

#include <algorithm>
#include <map>

namespace bulkhead::browser::explain {
namespace {

// These are positions in the timeline. The first event is never one of a promise's, so 0 stands for never.
struct PromiseHistory {
  size_t made = 0;
  size_t last_resolved = 0;
  int64_t parent = 0;
  bool has_child = false;
};

struct IsolateHistory {
  std::unordered_map<int64_t, PromiseHistory> promises;
  std::unordered_map<trace::FlowId, size_t> other_microtasks;
  size_t last_queued = 0;  // Of the job that ran last.
};

}  // namespace

PromiseJobs::PromiseJobs(const Timeline& timeline) {
  const std::vector<const trace::Event*>& events = timeline.Events();
  std::map<Timeline::ThreadKey, IsolateHistory> isolates;
  for (size_t now = 0; now < events.size(); ++now) {
    const trace::Event& event = *events[now];
    if (event.category != "steps" || event.phase != trace::Phase::kInstant) continue;
    IsolateHistory& isolate = isolates[Timeline::ThreadOf(event)];
    if (event.name == "microtask queued") isolate.other_microtasks[event.flow] = now;
    if (event.name == "job starts" && event.flow != trace::FlowId::kNone) {
      isolate.last_queued = std::max(isolate.last_queued, isolate.other_microtasks[event.flow]);
    }
    if (!event.Find("id")) continue;
    PromiseHistory& promise = isolate.promises[static_cast<int64_t>(event.Number("id"))];
    if (event.name == "promise made") {
      promise.made = now;
      promise.parent = static_cast<int64_t>(event.Number("parent"));
      isolate.promises[promise.parent].has_child = true;
    }
    if (event.name == "promise resolved") promise.last_resolved = now;
    if (event.name != "job starts") continue;

    Job::Kind kind = Job::Kind::kThenable;
    size_t origin = promise.last_resolved;
    size_t queued = origin;
    if (origin == 0) {
      // V8 marks the promise that `await` makes as handled, although nothing ever waits for it.
      kind = event.Number("handled") != 0 && !promise.has_child ? Job::Kind::kAwait : Job::Kind::kReaction;
      origin = promise.made ? promise.made : now;
      queued = std::max(origin, isolate.promises[promise.parent].last_resolved);
    }
    // It cannot have been queued before a job that ran before it.
    if (queued < isolate.last_queued) ++unconfirmed;
    queued = isolate.last_queued = std::max(queued, isolate.last_queued);
    for (const size_t position : {origin, queued, now}) {
      std::vector<size_t>& list = by_event[events[position]];
      if (list.empty() || list.back() != plans.size()) list.push_back(plans.size());
    }
    plans.push_back({kind, events[origin], events[queued], &event});
  }
}

}  // namespace bulkhead::browser::explain
