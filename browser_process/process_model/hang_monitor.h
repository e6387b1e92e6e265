#pragma once

#include <chrono>
#include <functional>

#include "base/message_loop.h"
#include "base/weak_ptr.h"

namespace bulkhead::browser {

// Notices that a renderer's main thread has stopped taking tasks. It looks only after the browser has asked something
// of that renderer, so an idle browser never wakes for it.
class HangMonitor {
 public:
  static constexpr std::chrono::seconds kProbeDelay{1};
  static constexpr std::chrono::seconds kPatience{4};

  // `probe` runs its argument once the main thread has taken a task.
  HangMonitor(std::function<void(Task)> probe, std::function<void()> on_change)
      : probe_(std::move(probe)), on_change_(std::move(on_change)) {}

  bool IsResponsive() const { return is_responsive_; }
  void ExpectLife();

 private:
  void Probe();
  void SetResponsive(bool is_responsive);

  std::function<void(Task)> probe_;
  std::function<void()> on_change_;
  bool is_watching_ = false;
  bool is_responsive_ = true;
  WeakPtrFactory<HangMonitor> weak_factory_{this};
};

}  // namespace bulkhead::browser
