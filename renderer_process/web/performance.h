#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "renderer_process/dom/events/event_target.h"
#include "renderer_process/platform/dom_error.h"

namespace bulkhead::web {

class GlobalScope;
class NavigationEntry;
class PerformanceObserver;
class ScriptRealm;

// By itself a mark or a measure. https://w3c.github.io/user-timing/
class PerformanceEntry : public ScriptObject {
 public:
  enum class Kind : uint8_t { kMark, kMeasure, kResource, kNavigation };

  PerformanceEntry(Kind kind, DomString name, double start, double duration, ScriptValue* detail)
      : kind_(kind), name_(std::move(name)), start_(start), duration_(duration), detail_(detail) {}

  std::string_view InterfaceName() const override {
    return std::array{"PerformanceMark", "PerformanceMeasure", "PerformanceResourceTiming",
                      "PerformanceNavigationTiming"}[std::to_underlying(kind_)];
  }
  void Trace(Visitor* visitor) const override;

  Kind GetKind() const { return kind_; }
  std::string_view EntryType() const {
    return std::array{"mark", "measure", "resource", "navigation"}[std::to_underlying(kind_)];
  }
  const DomString& Name() const { return name_; }
  double StartTime() const { return start_; }
  virtual double Duration() const { return duration_; }
  ScriptValue* Detail() const { return detail_.Get(); }

 private:
  Kind kind_;
  DomString name_;
  double start_;
  double duration_;
  Member<ScriptValue> detail_;
};

using TimeOrMark = std::variant<double, DomString>;

struct MarkOptions {
  ScriptValue* detail = nullptr;
  std::optional<double> start_time = {};
};

struct MeasureOptions {
  ScriptValue* detail = nullptr;
  std::optional<double> duration = {};
  std::optional<TimeOrMark> end = {};
  std::optional<TimeOrMark> start = {};
};

// What the timeline shares with an observer's list. Entries come out in order of their start.
class PerformanceEntries {
 public:
  std::vector<PerformanceEntry*> GetEntries() const { return Filter({}, {}); }
  std::vector<PerformanceEntry*> GetEntriesByType(const std::string& type) const { return Filter({}, type); }
  std::vector<PerformanceEntry*> GetEntriesByName(const DomString& name, const std::optional<std::string>& type) const {
    return Filter(name, type);
  }

 protected:
  std::vector<Member<PerformanceEntry>> entries_;

 private:
  std::vector<PerformanceEntry*> Filter(const std::optional<DomString>& name,
                                        const std::optional<std::string>& type) const;
};

// https://w3c.github.io/hr-time/#sec-performance
class Performance final : public dom::EventTarget, public PerformanceEntries {
 public:
  explicit Performance(GlobalScope& global);

  std::string_view InterfaceName() const override { return "Performance"; }
  void Trace(Visitor* visitor) const override;

  double Now() const;
  double TimeOrigin() const;

  // A mark that is not on the timeline.
  static DomResult<PerformanceEntry*> NewMark(ScriptRealm& realm, DomString name, const MarkOptions& options);
  DomResult<PerformanceEntry*> Mark(ScriptRealm& realm, DomString name, const MarkOptions& options);
  DomResult<PerformanceEntry*> Measure(ScriptRealm& realm, DomString name,
                                       std::optional<std::variant<MeasureOptions, DomString>> start,
                                       std::optional<DomString> end_mark);
  void ClearMarks(const std::optional<DomString>& name) { Clear(PerformanceEntry::Kind::kMark, name); }
  void ClearMeasures(const std::optional<DomString>& name) { Clear(PerformanceEntry::Kind::kMeasure, name); }

  // https://w3c.github.io/resource-timing/#sec-extensions-performance-interface
  void ClearResourceTimings() { Clear(PerformanceEntry::Kind::kResource, {}); }
  void SetResourceTimingBufferSize(uint32_t size) { resource_capacity_ = size; }
  // Takes on the fetches, and in a window the navigation, of the global's present host.
  void WatchFetches();
  void DidLoadDocument();
  // Null in a worker, and in a window that has gone.
  NavigationEntry* Navigation() const { return navigation_.Get(); }

  void AddObserver(PerformanceObserver& observer);
  void RemoveObserver(PerformanceObserver& observer);
  // https://w3c.github.io/performance-timeline/#queue-the-performanceobserver-task
  void NotifyObserversSoon();

 private:
  DomResult<double> TimeOf(const TimeOrMark& mark) const;
  void Clear(PerformanceEntry::Kind kind, const std::optional<DomString>& name);
  PerformanceEntry* Record(PerformanceEntry& entry);
  void RecordResource(PerformanceEntry& entry);
  void OfferToObservers(PerformanceEntry& entry);

  Member<GlobalScope> global_;
  std::vector<Member<PerformanceObserver>> observers_;
  bool notification_is_queued_ = false;
  Member<NavigationEntry> navigation_;
  size_t resource_count_ = 0;
  size_t resource_capacity_;
  std::vector<Member<PerformanceEntry>> overflow_;  // These wait for the page to make room.
};

}  // namespace bulkhead::web
