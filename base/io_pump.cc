#include "base/io_pump.h"

#include <array>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/basic_stream_descriptor.hpp>
#include <boost/asio/post.hpp>

#include "base/asio_context.h"
#include "base/message_loop.h"

namespace bulkhead {
namespace {

namespace asio = boost::asio;
using AsioDescriptor = asio::posix::basic_stream_descriptor<asio::io_context::executor_type>;

class IoPump final : public MessagePump {
 public:
  static asio::io_context& CurrentContext() {
    return static_cast<IoPump&>(MessageLoop::Current().Pump(PumpType::kIo)).context_;
  }

  void Wake() override {
    asio::post(context_, [] {});
  }
  void Wait(std::optional<TimeTicks> deadline) override {
    if (deadline) {
      context_.run_one_until(*deadline);
    } else {
      context_.run_one();
    }
  }
  void Poll() override { context_.poll_one(); }

 private:
  asio::io_context context_{1};  // One thread runs it.
  asio::executor_work_guard<asio::io_context::executor_type> keep_running_{context_.get_executor()};
};

}  // namespace

asio::io_context& CurrentAsioContext() { return IoPump::CurrentContext(); }

std::unique_ptr<MessagePump> CreateIoPump() { return std::make_unique<IoPump>(); }

// Shared with Asio's pending waits, which can outlast the FdWatcher.
class FdWatcher::Watch : public std::enable_shared_from_this<Watch> {
 public:
  explicit Watch(int fd) : descriptor_(IoPump::CurrentContext(), fd) {}

  void Set(AsioDescriptor::wait_type type, std::function<void()> callback) {
    interests_[type].callback = std::move(callback);
    Arm(type);
  }

  void Stop() {
    interests_ = {};
    descriptor_.release();
  }

 private:
  struct Interest {
    std::function<void()> callback;
    bool armed = false;
  };

  void Arm(AsioDescriptor::wait_type type) {
    if (interests_[type].armed || !interests_[type].callback) return;
    interests_[type].armed = true;
    descriptor_.async_wait(type, [self = shared_from_this(), type](const boost::system::error_code&) {
      self->interests_[type].armed = false;
      // A copy, because the callback may replace itself.
      if (const std::function<void()> callback = self->interests_[type].callback) callback();
      self->Arm(type);
    });
  }

  AsioDescriptor descriptor_;
  std::array<Interest, 2> interests_;  // By wait_read and wait_write.
};

FdWatcher::FdWatcher(int fd) : watch_(std::make_shared<Watch>(fd)) {}
FdWatcher::~FdWatcher() { watch_->Stop(); }

void FdWatcher::OnReadable(std::function<void()> callback) {
  watch_->Set(AsioDescriptor::wait_read, std::move(callback));
}
void FdWatcher::OnWritable(std::function<void()> callback) {
  watch_->Set(AsioDescriptor::wait_write, std::move(callback));
}

}  // namespace bulkhead
