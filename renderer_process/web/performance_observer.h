#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "renderer_process/web/performance.h"
#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

struct PerformanceObserverInit {
  bool buffered = false;
  std::optional<std::vector<std::string>> entry_types = {};
  std::optional<std::string> type = {};
};

// https://w3c.github.io/performance-timeline/#performanceobserverentrylist-interface
class PerformanceEntryList final : public ScriptObject, public PerformanceEntries {
 public:
  std::string_view InterfaceName() const override { return "PerformanceObserverEntryList"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    TraceAll(visitor, entries_);
  }

 private:
  friend class PerformanceObserver;
};

// https://w3c.github.io/performance-timeline/#the-performanceobserver-interface
class PerformanceObserver final : public ScriptObject {
 public:
  using ObserverCallback = Callback<void(PerformanceEntryList&, PerformanceObserver&)>;

  static std::vector<std::string_view> SupportedEntryTypes() { return {"mark", "measure", "navigation", "resource"}; }

  PerformanceObserver(ScriptRealm& realm, ObserverCallback& callback);
  std::string_view InterfaceName() const override { return "PerformanceObserver"; }
  void Trace(Visitor* visitor) const override;

  DomResult<void> Observe(const PerformanceObserverInit& options);
  void Disconnect();
  RootedVector<PerformanceEntry> TakeRecords();

  // Keeps the entry, if it is of a type that this observes, and then says so.
  bool Offer(PerformanceEntry& entry);
  void Notify();

 private:
  Member<GlobalScope> global_;
  Member<ObserverCallback> callback_;
  std::set<std::string, std::less<>> types_;
  std::optional<bool> observes_one_by_one_;
  std::vector<Member<PerformanceEntry>> buffer_;
};

}  // namespace bulkhead::web
