#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "renderer_process/scheduler/task_source.h"

namespace bulkhead::scheduler {

// The queues that have a task, and when each one's first task joined it.
struct ReadyQueues {
  uint32_t sources = 0;  // A bit for each.
  std::array<uint64_t, kTaskSourceCount> first_order{};
};

// Step 1 of the event loop, which the standard leaves to the browser: choose a queue.
class QueueChoice {
 public:
  // From here on the choice is random, among those that the standards allow. The same seed makes the same choices.
  void Shuffle(uint64_t seed) { seed_ = random_state_ = seed; }
  std::optional<uint64_t> Seed() const { return seed_; }

  // Some queue must be ready.
  TaskSource Choose(const ReadyQueues& ready);

 private:
  TaskSource ChooseAtRandom(uint32_t sources);

  int overtakes_ = 0;
  std::optional<uint64_t> seed_;
  uint64_t random_state_ = 0;
};

}  // namespace bulkhead::scheduler
