#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/web/performance.h"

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

namespace {

using web::Performance;
using web::PerformanceEntry;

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
        Method<&Performance::GetEntries>("getEntries"),
        Method<&Performance::GetEntriesByType>("getEntriesByType"),
        Method<&Performance::GetEntriesByName>("getEntriesByName"),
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
    {"PerformanceMark", "PerformanceEntry", kParentClass, {Exposed(kWindowAndWorkers), Readonly<&PerformanceEntry::Detail>("detail")}},
    {"PerformanceMeasure", "PerformanceEntry", kParentClass, {Exposed(kWindowAndWorkers), Readonly<&PerformanceEntry::Detail>("detail")}},
};
// clang-format on

}  // namespace

InterfaceTable PerformanceInterfaces() { return kPerformanceInterfaces; }

}  // namespace bulkhead::bindings
