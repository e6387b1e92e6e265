#include "renderer_process/web/performance_observer.h"

#include <algorithm>

#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/timing_entries.h"

namespace bulkhead::web {

PerformanceObserver::PerformanceObserver(ScriptRealm& realm, ObserverCallback& callback)
    : global_(&realm.Global()), callback_(&callback) {}

void PerformanceObserver::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(global_);
  visitor->Trace(callback_);
  TraceAll(visitor, buffer_);
}

// https://w3c.github.io/performance-timeline/#observe-method
DomResult<void> PerformanceObserver::Observe(const PerformanceObserverInit& options) {
  const bool one_by_one = options.type.has_value();
  if (one_by_one == options.entry_types.has_value())
    return Fail(DomError::kTypeError, "Give either `type` or `entryTypes`.");
  if (observes_one_by_one_.value_or(one_by_one) != one_by_one) {
    return Fail(DomError::kInvalidModification, "An observer cannot change between `type` and `entryTypes`.");
  }
  observes_one_by_one_ = one_by_one;

  std::vector<std::string> types = one_by_one ? std::vector{*options.type} : *options.entry_types;
  std::erase_if(types, [](const std::string& type) { return !std::ranges::contains(SupportedEntryTypes(), type); });
  if (types.empty()) return {};
  if (!one_by_one) types_.clear();
  types_.insert(types.begin(), types.end());
  Performance& performance = global_->GetPerformance();
  performance.AddObserver(*this);
  if (!one_by_one || !options.buffered) return {};
  // A navigation is reported once its document has loaded.
  if (options.type == "navigation" && performance.Navigation() && !performance.Navigation()->Load().load_end) return {};
  for (PerformanceEntry* entry : performance.GetEntriesByType(*options.type)) buffer_.emplace_back(entry);
  performance.NotifyObserversSoon();
  return {};
}

void PerformanceObserver::Disconnect() {
  global_->GetPerformance().RemoveObserver(*this);
  types_.clear();
  buffer_.clear();
}

RootedVector<PerformanceEntry> PerformanceObserver::TakeRecords() {
  RootedVector<PerformanceEntry> records;
  records.Items().swap(buffer_);
  return records;
}

bool PerformanceObserver::Offer(PerformanceEntry& entry) {
  if (!types_.contains(entry.EntryType())) return false;
  buffer_.emplace_back(&entry);
  return true;
}

void PerformanceObserver::Notify() {
  if (buffer_.empty()) return;
  auto* list = Make<PerformanceEntryList>();
  list->entries_.swap(buffer_);
  callback_->Invoke(this, *list, *this);
}

}  // namespace bulkhead::web
