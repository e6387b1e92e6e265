#pragma once

#include <boost/system/error_code.hpp>
#include <deque>

#include "browser_process/devtools/transport/transport.h"

namespace bulkhead::browser::devtools {

// What the WebSocket and the pipe have in common: one write at a time, and one report of the end.
// The pending operations own it. Apart from Link's members, it belongs to the `io` thread.
class QueuedLink : public Link, public std::enable_shared_from_this<QueuedLink> {
 public:
  void Send(std::string message) final {
    io_runner_.Post([self = shared_from_this(), message = std::move(message)] mutable {
      self->outgoing_.push_back(std::move(message));
      if (self->is_open_ && self->outgoing_.size() == 1) self->Write(self->outgoing_.front());
    });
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
      if (!self->outgoing_.empty()) self->Write(self->outgoing_.front());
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
  std::deque<std::string> outgoing_;
  bool is_open_ = false;
};

}  // namespace bulkhead::browser::devtools
