#pragma once

#include <cstdint>
#include <expected>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/message_loop.h"
#include "base/unique_fd.h"
#include "base/weak_ptr.h"

// Carries the DevTools protocol's text to and from clients, on the `io` thread. It knows nothing of what is in it.
namespace bulkhead::browser::devtools {

inline constexpr size_t kMaxClientMessageSize = size_t{256} << 20;

// The way back to one client. Any thread may call it, even after the client has gone.
class Link {
 public:
  virtual ~Link() = default;
  virtual void Send(std::string message) = 0;
  virtual void Close() = 0;
};

// Its calls come on the thread that started the transport.
class TransportDelegate {
 public:
  // The JSON at an HTTP path, if there is any.
  virtual std::optional<std::string> OnHttpRequest(const std::string& path, bool is_put) = 0;
  // Returns false if `path` names nothing to connect to. The pipe's path is empty.
  virtual bool OnConnect(const std::shared_ptr<Link>& link, const std::string& path) = 0;
  virtual void OnMessage(const Link* link, const std::string& message) = 0;
  virtual void OnDisconnect(const Link* link) = 0;

 protected:
  ~TransportDelegate() = default;
};

// Reaches the delegate from the `io` thread.
struct DelegateHandle {
  template <typename Function>
  void Post(Function function) const {
    runner.Post([target = delegate, function = std::move(function)] mutable {
      if (TransportDelegate* alive = target.Get()) function(*alive);
    });
  }

  TaskRunner runner;
  WeakPtr<TransportDelegate> delegate;
};

// Serves HTTP and WebSocket on loopback, for as long as the `io` thread runs. Returns the port, which the system
// chooses if `port` is 0.
std::expected<uint16_t, std::string> ListenOnPort(uint16_t port, const TaskRunner& io_runner, DelegateHandle delegate);

// Messages that each end with a NUL byte.
void ServePipe(UniqueFd input, UniqueFd output, const TaskRunner& io_runner, DelegateHandle delegate);

}  // namespace bulkhead::browser::devtools
