#include "base/message_loop.h"

#include <gtest/gtest.h>
#include <sys/eventfd.h>
#include <sys/prctl.h>

#include <array>

#include "base/io_pump.h"
#include "base/thread.h"
#include "base/ui_pump.h"
#include "base/weak_ptr.h"

namespace bulkhead {

class MessageLoopTest : public ::testing::TestWithParam<PumpType> {
 protected:
  MessageLoop loop_{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(EachPump, MessageLoopTest, ::testing::Values(PumpType::kPlain, PumpType::kIo, PumpType::kUi));

TEST_P(MessageLoopTest, RunsTasksInOrderAndDelayedOnesByDeadline) {
  std::string order;
  loop_.Runner().PostDelayed(std::chrono::hours(1), [&] { order += "never"; });
  loop_.Runner().PostDelayed(std::chrono::milliseconds(1), [&] { order += 'c'; });
  loop_.Runner().PostDelayed(std::chrono::milliseconds(2), [&] { loop_.Quit(); });
  loop_.Runner().Post([&] { order += 'a'; });
  loop_.Runner().Post([&] { order += 'b'; });
  loop_.Run();
  EXPECT_EQ(order, "abc");
}

TEST_P(MessageLoopTest, NoWakeUpIsLostBetweenThreads) {
  const Thread other("other", GetParam());
  int trips = 0;
  std::function<void()> bounce = [&] {
    if (++trips == 2000) return loop_.Quit();
    other.Runner().Post([&] { loop_.Runner().Post(bounce); });
  };
  bounce();
  loop_.Run();
  EXPECT_EQ(trips, 2000);
}

TEST(ThreadTest, HasItsNameAndDropsTasksOnceGone) {
  std::array<char, 16> name{};
  TaskRunner runner;
  {
    const Thread thread("event-trigger");
    runner = thread.Runner();
    runner.Post([&] { prctl(PR_GET_NAME, name.data()); });
  }
  EXPECT_STREQ(name.data(), "event-trigger");
  const auto held = std::make_shared<int>();
  runner.Post([held] {});
  EXPECT_EQ(held.use_count(), 1);
}

TEST(FdWatcherTest, CallsForAsLongAsTheConditionHolds) {
  MessageLoop loop(PumpType::kIo);
  const UniqueFd fd(eventfd(1, 0));
  auto watcher = std::make_unique<FdWatcher>(fd.Get());
  int calls = 0;
  watcher->OnReadable([&] {
    if (++calls < 3) return;
    watcher.reset();
    loop.Quit();
  });
  loop.Run();
  loop.RunUntilIdle();
  EXPECT_EQ(calls, 3);
}

TEST(UiPumpTest, ServesAnEventSource) {
  MessageLoop loop(PumpType::kUi);
  eventfd_t value = 0;
  UiPump::Current().AddEventSource(UniqueFd(eventfd(7, 0)), [&](int fd) {
    eventfd_read(fd, &value);
    loop.Quit();
  });
  loop.Run();
  EXPECT_EQ(value, 7u);
}

TEST(WeakPtrTest, AGuardedTaskDiesWithItsOwner) {
  int calls = 0;
  auto factory = std::make_unique<WeakPtrFactory<int>>(&calls);
  auto task = factory->Guard([&] { ++calls; });
  task();
  factory.reset();
  task();
  EXPECT_EQ(calls, 1);
}

}  // namespace bulkhead
