#include <gtest/gtest.h>

#include <future>
#include <thread>

#include "base/thread.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::scheduler {
namespace {

TEST(WorkerLoopTest, TheWindowIsIdleOnlyOnceAWorkersTimerAndLastTaskAreOver) {
  MessageLoop message_loop;
  EventLoop window;
  std::optional<EventLoop> worker;
  Thread thread("worker");
  bool has_message = false;
  std::promise<void> started;
  thread.Runner().Post([&] {
    worker.emplace(window.Handle()).PostDelayed(TaskSource::kTimer, std::chrono::milliseconds(5), [&] {
      worker->Close();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      window.Post(TaskSource::kPostedMessage, [&] { has_message = true; });
    });
    started.set_value();
  });
  started.get_future().wait();
  window.NotifyWhenIdle([&] { message_loop.Quit(); });
  message_loop.Run();
  EXPECT_TRUE(has_message);
  thread.Runner().Post([&] { worker.reset(); });
}

}  // namespace
}  // namespace bulkhead::scheduler
