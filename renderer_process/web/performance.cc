#include "renderer_process/web/performance.h"

#include <algorithm>
#include <utility>

#include "base/trace_event.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/messaging/serialized_value.h"
#include "renderer_process/web/performance_observer.h"
#include "renderer_process/web/timing_entries.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {
namespace {

// An entry keeps a copy of its detail. Absent once that has thrown.
std::optional<ScriptValue*> CloneDetail(ScriptRealm& realm, ScriptValue* detail) {
  if (!detail) return nullptr;
  SerializedValue* serialized = realm.Serialize(*detail, nullptr);
  return serialized ? std::optional(realm.Deserialize(*serialized)) : std::nullopt;
}

}  // namespace

void PerformanceEntry::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(detail_);
}

Performance::Performance(GlobalScope& global)
    : global_(&global), resource_capacity_(loader::FetchTimings::kDefaultCapacity) {}

void Performance::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(global_);
  TraceAll(visitor, entries_);
  TraceAll(visitor, observers_);
  visitor->Trace(navigation_);
  TraceAll(visitor, overflow_);
}

double Performance::Now() const { return global_->RelativeTime(scheduler::EventLoop::Current().NowForScript()); }

double Performance::TimeOrigin() const { return global_->TimeOrigin(); }

DomResult<PerformanceEntry*> Performance::NewMark(ScriptRealm& realm, DomString name, const MarkOptions& options) {
  const Performance& performance = realm.Global().GetPerformance();
  return performance.TimeOf(options.start_time.value_or(performance.Now())).transform([&](double start) {
    const std::optional<ScriptValue*> detail = CloneDetail(realm, options.detail);
    return detail ? Make<PerformanceEntry>(PerformanceEntry::Kind::kMark, std::move(name), start, 0, *detail) : nullptr;
  });
}

DomResult<PerformanceEntry*> Performance::Mark(ScriptRealm& realm, DomString name, const MarkOptions& options) {
  return NewMark(realm, std::move(name), options).transform([this](PerformanceEntry* mark) {
    return mark ? Record(*mark) : nullptr;
  });
}

// https://w3c.github.io/user-timing/#measure-method
DomResult<PerformanceEntry*> Performance::Measure(ScriptRealm& realm, DomString name,
                                                  std::optional<std::variant<MeasureOptions, DomString>> start,
                                                  std::optional<DomString> end_mark) {
  MeasureOptions options;
  if (start && std::holds_alternative<DomString>(*start)) {
    options.start = std::get<DomString>(*start);
  } else if (start) {
    options = std::get<MeasureOptions>(*start);
    const int ends = options.start.has_value() + options.end.has_value();
    if ((ends > 0 || options.duration || options.detail) &&
        (end_mark || ends == 0 || (ends == 2 && options.duration))) {
      return Fail(DomError::kTypeError, "The options need a start or an end, and no more than two times in all.");
    }
  }
  if (end_mark) options.end = *end_mark;

  DomResult<double> from = options.start ? TimeOf(*options.start) : 0;
  DomResult<double> to = options.end ? TimeOf(*options.end) : Now();
  if (!from || !to) return std::unexpected(from ? to.error() : from.error());
  if (options.duration && options.start) to = *from + *options.duration;
  if (options.duration && options.end) from = *to - *options.duration;
  const std::optional<ScriptValue*> detail = CloneDetail(realm, options.detail);
  if (!detail) return nullptr;
  return Record(
      *Make<PerformanceEntry>(PerformanceEntry::Kind::kMeasure, std::move(name), *from, *to - *from, *detail));
}

// https://w3c.github.io/performance-timeline/#queue-a-performanceentry
PerformanceEntry* Performance::Record(PerformanceEntry& entry) {
  if (trace::IsRecording()) {
    trace::RecordUserTiming(entry.Name().ToUtf8(), entry.GetKind() == PerformanceEntry::Kind::kMeasure,
                            Now() - entry.StartTime(), entry.Duration());
  }
  OfferToObservers(entry);
  return entries_.emplace_back(&entry);
}

void Performance::OfferToObservers(PerformanceEntry& entry) {
  for (PerformanceObserver* observer : observers_) {
    if (observer->Offer(entry)) NotifyObserversSoon();
  }
}

void Performance::WatchFetches() {
  if (global_->IsDetached()) return;
  if (global_->IsWindow()) {
    Clear(PerformanceEntry::Kind::kNavigation, {});
    navigation_ = Make<NavigationEntry>(static_cast<Window&>(*global_));
    entries_.emplace_back(navigation_.Get());
  }
  global_->Client()->Fetcher().Timings().Watch([self = WeakPersistent<Performance>(this)](loader::FetchTiming timing) {
    if (self) self->RecordResource(*Make<ResourceEntry>(*self->global_, std::move(timing)));
  });
}

void Performance::DidLoadDocument() {
  if (navigation_) OfferToObservers(*navigation_);
}

// https://w3c.github.io/resource-timing/#dfn-add-a-performanceresourcetiming-entry
void Performance::RecordResource(PerformanceEntry& entry) {
  OfferToObservers(entry);
  if (resource_count_ < resource_capacity_ && overflow_.empty()) {
    ++resource_count_;
    entries_.emplace_back(&entry);
    return;
  }
  overflow_.emplace_back(&entry);
  if (overflow_.size() > 1) return;
  global_->Tasks().Post(scheduler::TaskSource::kPerformanceTimeline, [self = Persistent(this)] {
    if (self->resource_count_ >= self->resource_capacity_) self->FireEvent("resourcetimingbufferfull"_name);
    const size_t room = self->resource_capacity_ - std::min(self->resource_count_, self->resource_capacity_);
    self->overflow_.resize(std::min(room, self->overflow_.size()));
    self->entries_.insert(self->entries_.end(), self->overflow_.begin(), self->overflow_.end());
    self->resource_count_ += self->overflow_.size();
    self->overflow_.clear();
  });
}

void Performance::AddObserver(PerformanceObserver& observer) {
  if (!std::ranges::contains(observers_, &observer, &Member<PerformanceObserver>::Get))
    observers_.emplace_back(&observer);
}

void Performance::RemoveObserver(PerformanceObserver& observer) { std::erase(observers_, &observer); }

void Performance::NotifyObserversSoon() {
  if (std::exchange(notification_is_queued_, true)) return;
  global_->Tasks().Post(scheduler::TaskSource::kPerformanceTimeline, [self = Persistent(this)] {
    self->notification_is_queued_ = false;
    RootedVector<PerformanceObserver> observers;
    observers.Items() = self->observers_;
    for (PerformanceObserver* observer : observers) observer->Notify();
  });
}

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
DomResult<double> Performance::TimeOf(const TimeOrMark& mark) const {
  if (const double* time = std::get_if<double>(&mark)) {
    if (*time >= 0) return *time;
    return Fail(DomError::kTypeError, "A time cannot be negative.");
  }
  const auto& name = std::get<DomString>(mark);
  if (const TimingMilestone* milestone = navigation_ ? FindMilestone(name.ToUtf8()) : nullptr) {
    if (const std::optional<double> time = milestone->time(*navigation_)) return *time;
    return Fail(DomError::kInvalidAccess, "'" + name.ToUtf8() + "' has not happened.");
  }
  const auto found = std::find_if(entries_.rbegin(), entries_.rend(), [&](const Member<PerformanceEntry>& entry) {
    return entry->GetKind() == PerformanceEntry::Kind::kMark && entry->Name() == name;
  });
  if (found == entries_.rend()) return Fail(DomError::kSyntax, "The mark '" + name.ToUtf8() + "' does not exist.");
  return (*found)->StartTime();
}

void Performance::Clear(PerformanceEntry::Kind kind, const std::optional<DomString>& name) {
  if (kind == PerformanceEntry::Kind::kResource) resource_count_ = 0;
  std::erase_if(entries_, [&](const Member<PerformanceEntry>& entry) {
    return entry->GetKind() == kind && (!name || entry->Name() == *name);
  });
}

std::vector<PerformanceEntry*> PerformanceEntries::Filter(const std::optional<DomString>& name,
                                                          const std::optional<std::string>& type) const {
  std::vector<PerformanceEntry*> found;
  for (PerformanceEntry* entry : entries_) {
    if ((!name || entry->Name() == *name) && (!type || entry->EntryType() == *type)) found.push_back(entry);
  }
  std::ranges::stable_sort(found, {}, &PerformanceEntry::StartTime);
  return found;
}

}  // namespace bulkhead::web
