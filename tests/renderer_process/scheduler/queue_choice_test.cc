#include "renderer_process/scheduler/queue_choice.h"

#include <gtest/gtest.h>

#include <set>

namespace bulkhead::scheduler {
namespace {

// Oldest first.
ReadyQueues ReadyOf(std::initializer_list<TaskSource> sources) {
  ReadyQueues ready;
  for (uint64_t order = 0; const TaskSource source : sources) {
    ready.sources |= 1U << static_cast<int>(source);
    ready.first_order[static_cast<size_t>(source)] = ++order;
  }
  return ready;
}

std::set<TaskSource> ChoicesAmong(QueueChoice choice, std::initializer_list<TaskSource> sources, int count) {
  std::set<TaskSource> chosen;
  while (count-- > 0) chosen.insert(choice.Choose(ReadyOf(sources)));
  return chosen;
}

TEST(QueueChoiceTest, UrgentTasksGoFirstButStarveNeitherFramesNorTimers) {
  using enum TaskSource;
  EXPECT_EQ(ChoicesAmong({}, {kTimer, kUserBlocking}, 1000), std::set{kUserBlocking});
  EXPECT_EQ(ChoicesAmong({}, {kTimer, kUserBlocking}, 1001), (std::set{kTimer, kUserBlocking}));
  EXPECT_EQ(ChoicesAmong({}, {kRendering, kUserBlocking}, 1), std::set{kRendering});
  EXPECT_EQ(ChoicesAmong({}, {kIdle, kBackground, kUserVisible}, 2000), std::set{kUserVisible});
}

TEST(QueueChoiceTest, ShufflingStaysWithinWhatTheStandardsAllow) {
  using enum TaskSource;
  QueueChoice choice;
  choice.Shuffle(7);
  EXPECT_EQ(ChoicesAmong(choice, {kIdle, kTimer, kBackground, kUserVisible, kUserInteraction}, 100),
            (std::set{kTimer, kUserVisible, kUserInteraction}));
}

}  // namespace
}  // namespace bulkhead::scheduler
