#include "base/message_pump.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "base/check.h"
#include "base/io_pump.h"
#include "base/ui_pump.h"

namespace bulkhead {
namespace {

class PlainPump final : public MessagePump {
 public:
  void Wake() override {
    {
      const std::lock_guard lock(mutex_);
      woken_ = true;
    }
    condition_.notify_one();
  }

  void Wait(std::optional<TimeTicks> deadline) override {
    const TimeTicks start = Clock::now();
    // Waking a core that sleeps takes far longer than a short task. So a thread that is in quick conversation with
    // another, as a page may be with its worker, looks out for the answer before it sleeps.
    const TimeTicks end_of_watch = std::min(start + kBriefWait, deadline.value_or(TimeTicks::max()));
    while (was_brief_ && !woken_ && Clock::now() < end_of_watch) std::this_thread::yield();
    if (!woken_) Sleep(deadline);
    was_brief_ = woken_.exchange(false) && Clock::now() - start < kBriefWait;
  }

 private:
  static constexpr std::chrono::microseconds kBriefWait{100};

  void Sleep(std::optional<TimeTicks> deadline) {
    std::unique_lock lock(mutex_);
    const auto is_woken = [this] { return woken_.load(); };
    if (deadline) {
      condition_.wait_until(lock, *deadline, is_woken);
    } else {
      condition_.wait(lock, is_woken);
    }
  }

  std::mutex mutex_;
  std::condition_variable condition_;
  std::atomic<bool> woken_ = false;
  bool was_brief_ = false;
};

}  // namespace

std::unique_ptr<MessagePump> MessagePump::Create(PumpType type) {
  switch (type) {
    case PumpType::kPlain: return std::make_unique<PlainPump>();
    case PumpType::kIo: return CreateIoPump();
    case PumpType::kUi: return std::make_unique<UiPump>();
  }
  NOTREACHED();
}

}  // namespace bulkhead
