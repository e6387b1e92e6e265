#pragma once

#include <boost/system/error_code.hpp>
#include <cstdio>
#include <deque>

#include "browser_process/devtools/transport/transport.h"

namespace bulkhead::browser::devtools {

// What the WebSocket and the pipe have in common: one write at a time, and one report of the end.
// The pending operations own it. Apart from Link's members, it belongs to the `io` thread.
class QueuedLink : public Link, public std::enable_shared_from_this<QueuedLink> {
 public:
  void Send(std::string message) final {
    io_runner_.Post(
        [self = shared_from_this(), message = std::move(message)] mutable { self->Enqueue(std::move(message)); });
  }
  void Close() final {
    io_runner_.Post([self = shared_from_this()] { self->Shut(); });
  }

 protected:
  explicit QueuedLink(DelegateHandle delegate) : delegate_(std::move(delegate)) {}

  // Starts writing, and calls WhenWritten()'s handler at the end. `message` lasts until then.
  virtual void Write(std::string& message) = 0;
  virtual void Shut() = 0;

  auto WhenWritten() {
    return [self = shared_from_this()](const boost::system::error_code& error, size_t) {
      self->outgoing_.pop_front();
      if (error) return self->Shut();
      if (self->outgoing_.empty()) return;
      self->waiting_bytes_ -= self->outgoing_.front().size();
      self->Write(self->outgoing_.front());
    };
  }
  void DidOpen() {
    is_open_ = true;
    if (!outgoing_.empty()) Write(outgoing_.front());
  }
  void DidReceive(std::string message) {
    delegate_.Post([self = shared_from_this(), message = std::move(message)](TransportDelegate& delegate) {
      delegate.OnMessage(self.get(), message);
    });
  }
  void DidEnd() {
    is_open_ = false;
    delegate_.Post([self = shared_from_this()](TransportDelegate& delegate) { delegate.OnDisconnect(self.get()); });
  }

  const DelegateHandle delegate_;
  const TaskRunner io_runner_ = MessageLoop::Current().Runner();

 private:
  // A client that has stopped reading must not take all the memory.
  static constexpr size_t kMaxWaitingBytes = size_t{512} << 20;

  void Enqueue(std::string message) {
    if (is_dropped_) return;
    if (waiting_bytes_ > kMaxWaitingBytes) {
      std::fputs("bulkhead: a DevTools client was dropped, as it had left 512 MiB unread\n", stderr);
      is_dropped_ = true;
      outgoing_.resize(1);
      return Shut();
    }
    if (!outgoing_.empty()) waiting_bytes_ += message.size();
    outgoing_.push_back(std::move(message));
    if (is_open_ && outgoing_.size() == 1) Write(outgoing_.front());
  }

  std::deque<std::string> outgoing_;
  size_t waiting_bytes_ = 0;  // Behind the first message.
  bool is_dropped_ = false;
  bool is_open_ = false;
};

}  // namespace bulkhead::browser::devtools
