#pragma once

#include <sys/types.h>

#include <optional>

#include "base/unique_fd.h"
#include "browser_process/cli/options.h"

// Starts bulkhead-node, which has Node's event loop. Only the command line leads here, and no page can.
namespace bulkhead::browser {

struct NodeLaunch {
  EventLoopKind loop = EventLoopKind::kNode;
  bool sandboxed = false;  // It then gets no environment and no standard input either.
  // Each that is invalid is left as ours.
  UniqueFd out = {};
  UniqueFd err = {};
  UniqueFd trace_buffer = {};
};

// Absent, with the problem printed, if it cannot start.
std::optional<pid_t> SpawnNode(const Options& options, const NodeLaunch& launch);

// Runs --event-loop=node, and gives the program's exit status. With nothing to watch for, this process becomes it.
int RunUnderNode(const Options& options);

}  // namespace bulkhead::browser
