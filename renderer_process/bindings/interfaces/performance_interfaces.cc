#include "renderer_process/bindings/callbacks.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/web/performance.h"
#include "renderer_process/web/performance_observer.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, web::MarkOptions& out) {
  return Dictionary(site, value).Read("detail", out.detail).Read("startTime", out.start_time).Ok();
}

bool FromV8(CallSite& site, Value value, web::MeasureOptions& out) {
  return Dictionary(site, value)
      .Read("detail", out.detail)
      .Read("duration", out.duration)
      .Read("end", out.end)
      .Read("start", out.start)
      .Ok();
}

bool FromV8(CallSite& site, Value value, web::PerformanceObserverInit& out) {
  return Dictionary(site, value)
      .Read("buffered", out.buffered)
      .Read("entryTypes", out.entry_types)
      .Read("type", out.type)
      .Ok();
}

namespace {

using web::Performance;
using web::PerformanceEntry;
using web::PerformanceObserver;

template <typename Owner>
constexpr MemberSpec kEntryQueries[] = {
    Method<+[](Owner& owner) { return owner.GetEntries(); }>("getEntries"),
    Method<+[](Owner& owner, const std::string& type) { return owner.GetEntriesByType(type); }>("getEntriesByType"),
    Method<+[](Owner& owner, const DomString& name, const std::optional<std::string>& type) {
      return owner.GetEntriesByName(name, type);
    }>("getEntriesByName"),
};

void AddSupportedEntryTypes(TemplateBuilder& builder) {
  builder.Template()->SetAccessorProperty(
      builder.Data().Name("supportedEntryTypes"),
      builder.NewFunction(Static<&PerformanceObserver::SupportedEntryTypes>("supportedEntryTypes")));
}

// clang-format off
constexpr Interface kPerformanceInterfaces[] = {
    {"Performance", "EventTarget", kClass<Performance>, {
        Exposed(kWindowAndWorkers),
        Method<&Performance::Now>("now"),
        Readonly<&Performance::TimeOrigin>("timeOrigin"),
        Method<&Performance::Mark>("mark"),
        Method<&Performance::Measure>("measure"),
        Method<&Performance::ClearMarks>("clearMarks"),
        Method<&Performance::ClearMeasures>("clearMeasures"),
        Includes(kEntryQueries<Performance>),
        Special(AddFetchTiming),
        ToJson(),
    }},
    {"PerformanceEntry", kNoParent, kClass<PerformanceEntry>, {
        Exposed(kWindowAndWorkers),
        Readonly<&PerformanceEntry::Name>("name"),
        Readonly<&PerformanceEntry::EntryType>("entryType"),
        Readonly<&PerformanceEntry::StartTime>("startTime"),
        Readonly<&PerformanceEntry::Duration>("duration"),
        ToJson(),
    }},
    {"PerformanceObserver", kNoParent, kClass<PerformanceObserver>, {
        Exposed(kWindowAndWorkers),
        Constructor<New<PerformanceObserver, web::ScriptRealm&, PerformanceObserver::ObserverCallback&>>(),
        Method<&PerformanceObserver::Observe>("observe"),
        Method<&PerformanceObserver::Disconnect>("disconnect"),
        Method<&PerformanceObserver::TakeRecords>("takeRecords"),
        Special(AddSupportedEntryTypes),
    }},
    {"PerformanceObserverEntryList", kNoParent, kClass<web::PerformanceEntryList>, {
        Exposed(kWindowAndWorkers),
        Includes(kEntryQueries<web::PerformanceEntryList>),
    }},
    {"PerformanceMark", "PerformanceEntry", kParentClass, {
        Exposed(kWindowAndWorkers),
        Constructor<&Performance::NewMark>(),
        Readonly<&PerformanceEntry::Detail>("detail"),
    }},
    {"PerformanceMeasure", "PerformanceEntry", kParentClass, {Exposed(kWindowAndWorkers), Readonly<&PerformanceEntry::Detail>("detail")}},
};
// clang-format on

}  // namespace

InterfaceTable PerformanceInterfaces() { return kPerformanceInterfaces; }

}  // namespace bulkhead::bindings
