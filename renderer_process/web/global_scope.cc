#include "renderer_process/web/global_scope.h"

#include <chrono>
#include <utility>

#include "renderer_process/web/crypto.h"
#include "renderer_process/web/events/error_event.h"
#include "renderer_process/web/performance.h"
#include "renderer_process/web/scheduling/scheduler.h"

namespace bulkhead::web {
namespace {

// Finer clocks help timing attacks. https://w3c.github.io/hr-time/#dfn-coarsen-time
using CoarseTime = std::chrono::duration<int64_t, std::ratio<1, 10'000>>;

double CoarseMilliseconds(TimeDelta delta) {
  return static_cast<double>(std::chrono::floor<CoarseTime>(delta).count()) / 10;
}

}  // namespace

GlobalScope::GlobalScope(GlobalClient& client)
    : client_(&client),
      time_origin_(scheduler::EventLoop::Current().Now()),
      unix_time_origin_(CoarseMilliseconds(std::chrono::system_clock::now().time_since_epoch() +
                                           scheduler::EventLoop::Current().VirtualTimeOffset())),
      timers_(*this),
      console_(*this) {}

void GlobalScope::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  timers_.Trace(visitor);
  visitor->Trace(performance_);
  visitor->Trace(crypto_);
  visitor->Trace(scheduler_);
  TraceAll(visitor, realms_);
  for (const auto& [key, kept] : kept_) visitor->Trace(kept.object);
}

void GlobalScope::Detach() {
  while (!kept_.empty()) {
    const auto entry = kept_.extract(kept_.begin());
    const Persistent object = entry.mapped().object.Get();
    entry.mapped().stop();
  }
  client_ = nullptr;
  tasks_.Cancel();
  timers_.ClearAll();
  RemoveAllEventListeners();
}

void GlobalScope::RestartTimeline(TimeTicks origin) {
  unix_time_origin_ += CoarseMilliseconds(origin - time_origin_);
  time_origin_ = origin;
  if (performance_) performance_->WatchFetches();
}

Performance& GlobalScope::GetPerformance() {
  if (performance_) return *performance_;
  performance_ = Make<Performance>(*this);
  performance_->WatchFetches();
  return *performance_;
}

Scheduler& GlobalScope::GetScheduler() {
  if (!scheduler_) scheduler_ = Make<Scheduler>(*this);
  return *scheduler_;
}

Crypto& GlobalScope::GetCrypto() {
  if (!crypto_) crypto_ = Make<Crypto>();
  return *crypto_;
}

// https://w3c.github.io/webappsec-secure-contexts/#is-origin-trustworthy
bool GlobalScope::IsSecureContext() const {
  const Url& url = GetUrl();
  const std::string_view host = url.Hostname();
  const bool is_loopback =
      host == "[::1]" || (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string_view::npos);
  return url.Scheme() == "https" || url.Scheme() == "file" || is_loopback || host == "localhost" ||
         host.ends_with(".localhost");
}

double GlobalScope::RelativeTime(TimeTicks time) const {
  return CoarseMilliseconds(std::max(time - time_origin_, TimeDelta::zero()));
}

bool GlobalScope::FireError(const UncaughtError& error, ScriptValue& exception) {
  // 6. An exception from an error listener goes straight to the console.
  if (std::exchange(reporting_error_, true)) return true;
  const bool not_handled = FireEvent(ErrorEvent::Describing(error, exception));
  reporting_error_ = false;
  return not_handled;
}

}  // namespace bulkhead::web
