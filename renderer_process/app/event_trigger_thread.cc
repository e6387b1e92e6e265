#include "renderer_process/app/event_trigger_thread.h"

#include <sys/prctl.h>

#include "base/weak_ptr.h"

namespace bulkhead::app {
namespace {

// A real crash, like one that a bug would cause, but without the core dump.
[[noreturn]] void CrashOnPurpose() {
  prctl(PR_SET_DUMPABLE, 0);
  __builtin_trap();
}

}  // namespace

class EventTriggerThread::Listener {
 public:
  Listener(loader::BrowserPeer browser, scheduler::EventLoopHandle event_loop, Handlers handlers)
      : event_loop_(std::move(event_loop)),
        handlers_(std::move(handlers)),
        endpoint_(
            std::move(browser), [this](BrowserMessage received) { OnMessage(std::move(received)); },
            [this](ipc::CloseReason) { handlers_.on_browser_gone(); }) {}

 private:
  void OnMessage(BrowserMessage received) {
    if (received.message.has_crash()) CrashOnPurpose();
    if (received.message.has_interrupt_script()) return handlers_.interrupt_script();
    if (received.message.has_broadcast()) return handlers_.on_broadcast(std::move(received));
    std::shared_ptr<void> unfinished;
    if (const uint32_t patience = received.message.commit_navigation().interrupt_after_ms()) {
      unfinished = std::make_shared<bool>();
      InterruptWhileAlive(unfinished, std::chrono::milliseconds(patience));
    }
    // One task source keeps them in order. Input goes ahead of the page's tasks, but never of an earlier command.
    const bool is_urgent = received.message.frame_command().has_input() && in_queue_.use_count() == 1;
    event_loop_.Post(is_urgent ? scheduler::TaskSource::kUserInteraction : scheduler::TaskSource::kInternal,
                     [on_message = handlers_.on_message, received = std::move(received),
                      unfinished = std::move(unfinished), place = is_urgent ? nullptr : in_queue_] mutable {
                       place.reset();
                       on_message(std::move(received));
                       unfinished.reset();
                     });
  }

  // A page that never yields, be it in its unload listener, must not keep its tab from navigating.
  void InterruptWhileAlive(std::weak_ptr<void> token, TimeDelta patience) {
    MessageLoop::Current().Runner().PostDelayed(patience,
                                                weak_factory_.Guard([this, token = std::move(token), patience] {
                                                  if (token.expired()) return;
                                                  handlers_.interrupt_script();
                                                  InterruptWhileAlive(token, patience);
                                                }));
  }

  scheduler::EventLoopHandle event_loop_;
  Handlers handlers_;
  std::shared_ptr<void> in_queue_ = std::make_shared<bool>();  // Each command that is waiting has a share.
  ipc::Endpoint<proto::BrowserToRenderer, proto::RendererToBrowser> endpoint_;
  WeakPtrFactory<Listener> weak_factory_{this};
};

EventTriggerThread::EventTriggerThread(UniqueFd browser_channel)
    : thread_(std::make_unique<Thread>("event-trigger", PumpType::kIo)),
      browser_(std::move(browser_channel), thread_->Runner()) {}

EventTriggerThread::~EventTriggerThread() { Stop(); }

void EventTriggerThread::Listen(Handlers handlers) {
  thread_->Runner().Post(
      [this, loop = scheduler::EventLoop::Current().Handle(), handlers = std::move(handlers)] mutable {
        listener_ = std::make_unique<Listener>(browser_, std::move(loop), std::move(handlers));
      });
}

void EventTriggerThread::Stop() {
  if (thread_) thread_->Runner().Post([this] { listener_.reset(); });
  thread_.reset();
}

}  // namespace bulkhead::app
