#include "browser_process/process_model/hang_monitor.h"

#include <utility>

namespace bulkhead::browser {

// One probe stands for all that has been asked in the meantime, which keeps it out of every command's cost.
void HangMonitor::ExpectLife() {
  if (std::exchange(is_watching_, true)) return;
  MessageLoop::Current().Runner().PostDelayed(kProbeDelay, weak_factory_.Guard([this] { Probe(); }));
}

void HangMonitor::Probe() {
  MessageLoop::Current().Runner().PostDelayed(kPatience, weak_factory_.Guard([this] { SetResponsive(false); }));
  probe_(weak_factory_.Guard([this] {
    weak_factory_.InvalidateWeakPtrs();
    is_watching_ = false;
    SetResponsive(true);
  }));
}

void HangMonitor::SetResponsive(bool is_responsive) {
  if (std::exchange(is_responsive_, is_responsive) != is_responsive) on_change_();
}

}  // namespace bulkhead::browser
