#pragma once

#include <memory>

#include "base/thread.h"
#include "renderer_process/loader/browser_peer.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::app {

using BrowserMessage = ipc::Received<proto::BrowserToRenderer>;

// The `event-trigger` thread. It receives all that the browser says, and queues a task on the main thread's event loop
// for each message. What must work even when that thread is stuck, it does itself.
class EventTriggerThread {
 public:
  struct Handlers {
    std::function<void(BrowserMessage)> on_message;    // On the main thread.
    std::function<void(BrowserMessage)> on_broadcast;  // The rest on this thread.
    Task interrupt_script;
    Task on_browser_gone;
  };

  explicit EventTriggerThread(UniqueFd browser_channel);
  ~EventTriggerThread();

  const loader::BrowserPeer& Browser() const { return browser_; }

  // Call it on the main thread. Until then, messages wait in the socket.
  void Listen(Handlers handlers);
  // Returns once no handler can run any more.
  void Stop();

 private:
  class Listener;

  std::unique_ptr<Thread> thread_;
  loader::BrowserPeer browser_;
  std::unique_ptr<Listener> listener_;  // Made, used and destroyed on the thread.
};

}  // namespace bulkhead::app
