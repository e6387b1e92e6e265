#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

namespace bulkhead::web {

struct Message;

// One end of a two-way queue of messages between threads. It may move from thread to thread, and takes its unread
// messages along. Destroying it closes the pipe.
class PortEnd {
 public:
  static std::pair<PortEnd, PortEnd> CreatePair();

  PortEnd() = default;
  PortEnd(PortEnd&& other) noexcept = default;
  PortEnd& operator=(PortEnd&& other) noexcept;
  ~PortEnd();

  explicit operator bool() const { return pipe_ != nullptr; }

  // Dropped if the other end has closed.
  void Send(Message message) const;
  // How many of those the other end has yet to receive.
  size_t Backlog() const;
  // The oldest message, if there is one.
  std::optional<Message> Receive() const;
  // Makes `message` the next to be received here. Nothing may be watching.
  void PutBack(Message message) const;
  // The other end has closed, and all its messages have been received.
  bool IsFinished() const;

  // `wake` is called once for each message, those that are waiting too, and once for the closing of the other end. It
  // may be called on any thread, under a lock, so it should only post a task. An empty one ends the watch.
  void Watch(std::function<void()> wake) const;

 private:
  struct Pipe;

  PortEnd(std::shared_ptr<Pipe> pipe, int side) : pipe_(std::move(pipe)), side_(side) {}
  void Close();

  std::shared_ptr<Pipe> pipe_;
  int side_ = 0;
};

}  // namespace bulkhead::web
