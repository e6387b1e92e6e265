#include "base/message_pump.h"

#include <condition_variable>
#include <mutex>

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
    std::unique_lock lock(mutex_);
    const auto is_woken = [this] { return woken_; };
    if (deadline) {
      condition_.wait_until(lock, *deadline, is_woken);
    } else {
      condition_.wait(lock, is_woken);
    }
    woken_ = false;
  }

 private:
  std::mutex mutex_;
  std::condition_variable condition_;
  bool woken_ = false;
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
