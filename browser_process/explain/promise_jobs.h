// Works out when V8 queued each promise job. Its hooks say only when a promise is made, when it is resolved, and when
// a job starts. That is enough:
//   - `then` and `await` make a promise from a parent. Their job is queued once that is made and the parent has
//   settled.
//   - A promise that is resolved with another gets a job at once, which calls the other's `then`.
// The queue is first in, first out, so the order in which the jobs ran checks the result.
#pragma once

#include <cstddef>
#include <unordered_map>
#include <vector>

#include "browser_process/explain/report.h"
#include "browser_process/tracing/timeline.h"

namespace bulkhead::browser::explain {

struct PromiseJobs {
  struct Plan {
    Job::Kind kind;
    const trace::Event* origin;  // The `then`, the `await` or the resolving.
    const trace::Event* queued;
    const trace::Event* started;
    int job = kNone;  // For the report's builder to fill in.
  };

  explicit PromiseJobs(const Timeline& timeline);

  std::vector<Plan> plans;
  // For each event, the plans that it starts, queues or runs, in the order in which they ran.
  std::unordered_map<const trace::Event*, std::vector<size_t>> by_event;
  int unconfirmed = 0;
};

}  // namespace bulkhead::browser::explain
