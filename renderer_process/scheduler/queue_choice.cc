#include "renderer_process/scheduler/queue_choice.h"

#include <bit>

namespace bulkhead::scheduler {
namespace {

using enum TaskSource;

constexpr uint32_t Bit(TaskSource source) { return uint32_t{1} << static_cast<int>(source); }
constexpr TaskSource FirstOf(uint32_t sources) { return static_cast<TaskSource>(std::countr_zero(sources)); }

constexpr uint32_t kUrgentSources = Bit(kUserBlockingContinuation) | Bit(kUserBlocking) | Bit(kUserVisibleContinuation);
constexpr uint32_t kBackgroundSources = Bit(kBackgroundContinuation) | Bit(kBackground);
constexpr uint32_t kPrioritizedSources = kUrgentSources | Bit(kUserVisible) | kBackgroundSources;

// How many tasks in a row may pass an older one, so that no queue starves. A page that gives priorities means them.
constexpr int kMaxOvertakesByInput = 16;
constexpr int kMaxOvertakesByPriority = 1000;

TaskSource OldestOf(uint32_t sources, const ReadyQueues& ready) {
  size_t oldest = std::countr_zero(sources);
  for (; sources != 0; sources &= sources - 1) {
    const size_t next = std::countr_zero(sources);
    if (ready.first_order[next] < ready.first_order[oldest]) oldest = next;
  }
  return static_cast<TaskSource>(oldest);
}

}  // namespace

TaskSource QueueChoice::Choose(const ReadyQueues& ready) {
  // An idle period needs every other queue empty, and of the prioritized queues only the most urgent may run.
  uint32_t allowed = ready.sources == Bit(kIdle) ? ready.sources : ready.sources & ~Bit(kIdle);
  if (const uint32_t prioritized = allowed & kPrioritizedSources) {
    allowed = (allowed & ~prioritized) | Bit(FirstOf(prioritized));
  }
  if (std::has_single_bit(allowed)) {
    overtakes_ = 0;
    return FirstOf(allowed);
  }
  if (seed_) return ChooseAtRandom(allowed);

  // Input goes first, then urgent tasks and frames, then the ordinary tasks. Among equals, the oldest goes.
  uint32_t preferred = allowed & ~kBackgroundSources;
  if (allowed & kUrgentSources) preferred = allowed & (kUrgentSources | Bit(kRendering));
  if (allowed & Bit(kUserInteraction)) preferred = Bit(kUserInteraction);
  const TaskSource choice = OldestOf(preferred, ready);
  const TaskSource oldest = OldestOf(allowed, ready);
  const int limit = choice == kUserInteraction ? kMaxOvertakesByInput : kMaxOvertakesByPriority;
  if (choice != oldest && ++overtakes_ <= limit) return choice;
  overtakes_ = 0;
  return oldest;
}

TaskSource QueueChoice::ChooseAtRandom(uint32_t sources) {
  // The browser's commands come when they happen to, and must not use up the page's random numbers.
  if (sources & Bit(kInternal)) return kInternal;
  // SplitMix64, whose sequence is the same in every build, as those of <random>'s distributions are not.
  uint64_t random = random_state_ += 0x9E3779B97F4A7C15;
  random = (random ^ (random >> 30)) * 0xBF58476D1CE4E5B9;
  random = (random ^ (random >> 27)) * 0x94D049BB133111EB;
  for (uint64_t skipped = (random ^ (random >> 31)) % std::popcount(sources); skipped > 0; --skipped) {
    sources &= sources - 1;
  }
  return FirstOf(sources);
}

}  // namespace bulkhead::scheduler
