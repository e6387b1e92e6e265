#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bulkhead::browser {

class Browser;

struct ProcessRow {
  int pid = 0;
  std::string role;  // browser, zygote, renderer, spare, gpu or network
  std::vector<std::string> sites;
  std::vector<std::string> tabs;  // Their URLs.
  // The rest is what /proc says. The memory is the proportional set size, so the rows add up.
  std::vector<std::string> threads;
  int64_t memory_kib = 0;
  double cpu_seconds = 0;
};

using ProcessTable = std::vector<ProcessRow>;

// Waits for the children that are still starting, then lists all that live.
void CollectProcessTable(Browser& browser, std::move_only_function<void(ProcessTable)> callback);

// Kills the child that has this pid. Any other pid, the browser's own included, is left alone.
void EndChildProcess(Browser& browser, int pid);

}  // namespace bulkhead::browser
