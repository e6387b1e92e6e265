#include "renderer_process/scheduler/event_loop.h"

#include <gtest/gtest.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "renderer_process/scheduler/frame_clock.h"

namespace bulkhead::scheduler {
namespace {

using std::chrono::hours;
using std::chrono::milliseconds;

class EventLoopTest : public ::testing::Test {
 protected:
  Task Note(const char* text) {
    return [this, text] { log_ += text; };
  }
  void RunToTheEnd() {
    loop_.NotifyWhenIdle([this] { message_loop_.Quit(); });
    message_loop_.Run();
  }

  MessageLoop message_loop_;
  EventLoop loop_;
  std::string log_;
};

TEST_F(EventLoopTest, RunsInputFirstAndThenTheOldestTask) {
  loop_.Post(TaskSource::kTimer, Note("a"));
  loop_.Post(TaskSource::kNetworking, Note("b"));
  loop_.Post(TaskSource::kUserInteraction, Note("!"));
  loop_.Post(TaskSource::kTimer, Note("c"));
  RunToTheEnd();
  EXPECT_EQ(log_, "!abc");
}

TEST_F(EventLoopTest, EndlessInputStarvesNoQueue) {
  std::function<void()> input = [&] {
    if (log_.empty()) loop_.Post(TaskSource::kUserInteraction, input);
  };
  loop_.Post(TaskSource::kUserInteraction, input);
  loop_.Post(TaskSource::kTimer, Note("timer"));
  RunToTheEnd();
  EXPECT_EQ(log_, "timer");
}

TEST_F(EventLoopTest, DrainsMicrotasksAfterEachTask) {
  loop_.Post(TaskSource::kTimer, [this] { loop_.QueueMicrotask([this] { loop_.QueueMicrotask(Note("nested ")); }); });
  loop_.Post(TaskSource::kTimer, Note("task"));
  RunToTheEnd();
  EXPECT_EQ(log_, "nested task");
}

TEST_F(EventLoopTest, QueuesADueTaskBeforeALaterOneWithNoDelay) {
  const DelayedTaskId id = loop_.PostDelayed(TaskSource::kTimer, milliseconds(1), Note("a"));
  std::this_thread::sleep_until(id.deadline);
  loop_.PostDelayed(TaskSource::kTimer, {}, Note("b"));
  loop_.PostDelayed(TaskSource::kTimer, milliseconds(2), Note("c"));
  RunToTheEnd();
  EXPECT_EQ(log_, "abc");
}

TEST_F(EventLoopTest, CancelledTasksNeitherRunNorKeepTheLoopBusy) {
  loop_.CancelDelayed(loop_.PostDelayed(TaskSource::kTimer, hours(1), Note("delayed")));
  TaskGroup group;
  group.Post(TaskSource::kTimer, Note("ready"));
  group.PostDelayed(TaskSource::kTimer, hours(1), Note("grouped"));
  group.Cancel();
  group.Post(TaskSource::kTimer, Note("late"));
  loop_.Post(TaskSource::kTimer, Note("kept"));
  RunToTheEnd();
  EXPECT_EQ(log_, "kept");
}

TEST_F(EventLoopTest, IsNotIdleWhileAnotherThreadWorksForIt) {
  std::optional<PendingWork> work(std::in_place);
  loop_.NotifyWhenIdle(Note("idle"));
  loop_.RunUntilIdle();
  const std::jthread other([&, handle = loop_.Handle()] {
    handle.Post(TaskSource::kNetworking, [&] {
      log_ += "reply ";
      work.reset();
    });
  });
  RunToTheEnd();
  EXPECT_EQ(log_, "reply idle");
}

TEST_F(EventLoopTest, VirtualTimeJumpsToDeadlinesWithinItsBudget) {
  loop_.StartVirtualTime(hours(5), Note("spent"));
  const TimeTicks start = loop_.Now();
  loop_.PostDelayed(TaskSource::kTimer, hours(6), Note("6 "));
  loop_.PostDelayed(TaskSource::kTimer, hours(4), Note("4 "));
  loop_.PostDelayed(TaskSource::kTimer, hours(1), Note("1 "));
  {
    const PendingWork fetch;
    loop_.RunUntilIdle();
    EXPECT_EQ(loop_.Now(), start);
  }
  loop_.RunUntilIdle();
  EXPECT_EQ(log_, "1 4 spent");
  EXPECT_EQ(loop_.Now(), start + hours(5));
}

TEST_F(EventLoopTest, VirtualTimePassesForAPageThatIsNeverIdle) {
  std::function<void()> again = [&] {
    if (log_.empty()) loop_.Post(TaskSource::kPostedMessage, again);
  };
  again();
  loop_.StartVirtualTime(hours(1), Note("spent"));
  loop_.RunUntilIdle();
  EXPECT_EQ(log_, "spent");
}

TEST_F(EventLoopTest, FrameClockMergesRequestsAndKeepsItsBeat) {
  loop_.StartVirtualTime(hours(1), [] {});
  std::vector<TimeTicks> frames;
  FrameClock clock([&](TimeTicks time) {
    frames.push_back(time);
    if (frames.size() == 1) clock.RequestFrame();
  });
  clock.RequestFrame();
  clock.RequestFrame();
  loop_.RunUntilIdle();
  ASSERT_EQ(frames.size(), 2u);
  EXPECT_EQ(std::chrono::round<std::chrono::microseconds>(frames[1] - frames[0]).count(), 16'667);
}

}  // namespace
}  // namespace bulkhead::scheduler
