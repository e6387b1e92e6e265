#include "renderer_process/web/messaging/port_end.h"

#include <array>
#include <list>
#include <mutex>

#include "renderer_process/web/messaging/message.h"

namespace bulkhead::web {

struct PortEnd::Pipe {
  struct Side {
    std::list<Message> inbox;
    std::function<void()> wake;
    bool closed = false;
  };

  std::mutex mutex;
  std::array<Side, 2> sides;
};

std::pair<PortEnd, PortEnd> PortEnd::CreatePair() {
  const auto pipe = std::make_shared<Pipe>();
  return {PortEnd(pipe, 0), PortEnd(pipe, 1)};
}

PortEnd& PortEnd::operator=(PortEnd&& other) noexcept {
  if (this == &other) return *this;
  Close();
  pipe_ = std::move(other.pipe_);
  side_ = other.side_;
  return *this;
}

PortEnd::~PortEnd() { Close(); }

void PortEnd::Send(Message message) const {
  const std::scoped_lock lock(pipe_->mutex);
  Pipe::Side& other = pipe_->sides[1 - side_];
  if (other.closed) return;
  other.inbox.push_back(std::move(message));
  if (other.wake) other.wake();
}

size_t PortEnd::Backlog() const {
  const std::scoped_lock lock(pipe_->mutex);
  return pipe_->sides[1 - side_].inbox.size();
}

std::optional<Message> PortEnd::Receive() const {
  const std::scoped_lock lock(pipe_->mutex);
  std::list<Message>& inbox = pipe_->sides[side_].inbox;
  if (inbox.empty()) return std::nullopt;
  std::optional<Message> message = std::move(inbox.front());
  inbox.pop_front();
  return message;
}

void PortEnd::PutBack(Message message) const {
  const std::scoped_lock lock(pipe_->mutex);
  pipe_->sides[side_].inbox.push_front(std::move(message));
}

bool PortEnd::IsFinished() const {
  const std::scoped_lock lock(pipe_->mutex);
  return pipe_->sides[side_].inbox.empty() && pipe_->sides[1 - side_].closed;
}

void PortEnd::Watch(std::function<void()> wake) const {
  const std::scoped_lock lock(pipe_->mutex);
  Pipe::Side& side = pipe_->sides[side_];
  side.wake = std::move(wake);
  if (!side.wake) return;
  for (size_t count = side.inbox.size() + pipe_->sides[1 - side_].closed; count > 0; --count) side.wake();
}

// Unread messages may hold ports, whose unread messages hold ports in turn. A list of work keeps that off the stack.
void PortEnd::Close() {
  std::list<Message> unread;
  const auto close = [&unread](PortEnd& end) {
    const std::shared_ptr<Pipe> pipe = std::move(end.pipe_);
    if (!pipe) return;
    const std::scoped_lock lock(pipe->mutex);
    Pipe::Side& side = pipe->sides[end.side_];
    side.closed = true;
    side.wake = nullptr;
    unread.splice(unread.end(), side.inbox);
    if (const auto& wake = pipe->sides[1 - end.side_].wake) wake();
  };
  close(*this);
  for (; !unread.empty(); unread.pop_front()) {
    for (PortEnd& port : unread.front().ports) close(port);
  }
}

}  // namespace bulkhead::web
