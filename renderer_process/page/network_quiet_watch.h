#pragma once

#include <array>
#include <cstddef>
#include <functional>

#include "base/message_loop.h"
#include "base/weak_ptr.h"
#include "proto/browser_renderer.pb.h"

namespace bulkhead::page {

// Tells when a document has had no fetch in flight for half a second, and when it has had at most two. Automation
// clients take that for a page that has settled.
class NetworkQuietWatch {
 public:
  explicit NetworkQuietWatch(std::function<void(proto::DocumentEvent::Milestone)> on_quiet)
      : on_quiet_(std::move(on_quiet)) {}

  void OnFetchCount(size_t count) {
    for (Level& level : levels_) {
      const bool is_quiet = count <= level.max_fetches;
      if (level.reached || std::exchange(level.is_quiet, is_quiet) == is_quiet || !is_quiet) continue;
      level.quiet_since = Clock::now();
      if (!level.is_waiting) Wait(level);
    }
  }

 private:
  static constexpr std::chrono::milliseconds kQuietTime{500};

  struct Level {
    proto::DocumentEvent::Milestone milestone;
    size_t max_fetches;
    bool is_quiet = false;
    bool is_waiting = false;
    bool reached = false;
    TimeTicks quiet_since = {};
  };

  // On the thread's own loop, so that it neither counts as the page's work nor follows virtual time.
  void Wait(Level& level) {
    level.is_waiting = true;
    MessageLoop::Current().Runner().PostDelayed(level.quiet_since + kQuietTime - Clock::now(),
                                                weak_factory_.Guard([this, &level] {
                                                  level.is_waiting = false;
                                                  if (!level.is_quiet) return;
                                                  level.reached = Clock::now() >= level.quiet_since + kQuietTime;
                                                  level.reached ? on_quiet_(level.milestone) : Wait(level);
                                                }));
  }

  std::function<void(proto::DocumentEvent::Milestone)> on_quiet_;
  std::array<Level, 2> levels_ = {
      {{proto::DocumentEvent::NETWORK_ALMOST_QUIET, 2}, {proto::DocumentEvent::NETWORK_QUIET, 0}}};
  WeakPtrFactory<NetworkQuietWatch> weak_factory_{this};
};

}  // namespace bulkhead::page
