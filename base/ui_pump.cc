#include "base/ui_pump.h"

#include <poll.h>
#include <sys/eventfd.h>

#include "base/check.h"
#include "base/message_loop.h"

namespace bulkhead {

UiPump::UiPump() : wake_fd_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  CHECK(wake_fd_ >= 0);
  AddEventSource(UniqueFd(wake_fd_), [](int fd) {
    eventfd_t count = 0;
    eventfd_read(fd, &count);
  });
}

UiPump& UiPump::Current() { return static_cast<UiPump&>(MessageLoop::Current().Pump(PumpType::kUi)); }

void UiPump::AddEventSource(UniqueFd fd, std::move_only_function<void(int fd)> dispatch) {
  sources_.push_back({std::move(fd), std::move(dispatch)});
}

void UiPump::RemoveEventSource(int fd) {
  // The entry stays, since its `dispatch` may be running. poll() passes over an invalid descriptor.
  for (EventSource& source : sources_) {
    if (source.fd.Get() == fd) source.fd.Reset();
  }
}

void UiPump::Wake() { eventfd_write(wake_fd_, 1); }

void UiPump::Wait(std::optional<TimeTicks> deadline) {
  std::vector<pollfd> polled;
  polled.reserve(sources_.size());
  for (const EventSource& source : sources_) polled.push_back({.fd = source.fd.Get(), .events = POLLIN, .revents = 0});
  const int64_t nanoseconds = deadline ? std::max(TimeDelta{}, *deadline - Clock::now()).count() : 0;
  const timespec timeout = {.tv_sec = nanoseconds / std::nano::den, .tv_nsec = nanoseconds % std::nano::den};
  if (ppoll(polled.data(), polled.size(), deadline ? &timeout : nullptr, nullptr) <= 0) return;
  for (size_t i = 0; i < polled.size(); ++i) {
    if (polled[i].revents) sources_[i].dispatch(polled[i].fd);
  }
}

}  // namespace bulkhead
