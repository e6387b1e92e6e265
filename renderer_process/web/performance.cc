#include "renderer_process/web/performance.h"

#include <algorithm>
#include <utility>

#include "renderer_process/web/global_scope.h"

namespace bulkhead::web {

void PerformanceEntry::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(detail_);
}

Performance::Performance(GlobalScope& global) : global_(&global) {}

void Performance::Trace(Visitor* visitor) const {
  EventTarget::Trace(visitor);
  visitor->Trace(global_);
  TraceAll(visitor, entries_);
}

double Performance::Now() const { return global_->RelativeTime(scheduler::EventLoop::Current().NowForScript()); }

double Performance::TimeOrigin() const { return global_->TimeOrigin(); }

DomResult<PerformanceEntry*> Performance::Mark(DomString name, const MarkOptions& options) {
  const DomResult<double> start = TimeOf(options.start_time.value_or(Now()));
  if (!start) return std::unexpected(start.error());
  return entries_.emplace_back(
      Make<PerformanceEntry>(PerformanceEntry::Kind::kMark, std::move(name), *start, 0, options.detail));
}

// https://w3c.github.io/user-timing/#measure-method
DomResult<PerformanceEntry*> Performance::Measure(DomString name,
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
  return entries_.emplace_back(
      Make<PerformanceEntry>(PerformanceEntry::Kind::kMeasure, std::move(name), *from, *to - *from, options.detail));
}

// https://w3c.github.io/user-timing/#convert-a-mark-to-a-timestamp
DomResult<double> Performance::TimeOf(const TimeOrMark& mark) const {
  if (const double* time = std::get_if<double>(&mark)) {
    if (*time >= 0) return *time;
    return Fail(DomError::kTypeError, "A time cannot be negative.");
  }
  const auto& name = std::get<DomString>(mark);
  if (name == "navigationStart") return 0;
  const auto found = std::find_if(entries_.rbegin(), entries_.rend(), [&](const Member<PerformanceEntry>& entry) {
    return entry->GetKind() == PerformanceEntry::Kind::kMark && entry->Name() == name;
  });
  if (found == entries_.rend()) return Fail(DomError::kSyntax, "The mark '" + name.ToUtf8() + "' does not exist.");
  return (*found)->StartTime();
}

void Performance::Clear(PerformanceEntry::Kind kind, const std::optional<DomString>& name) {
  std::erase_if(entries_, [&](const Member<PerformanceEntry>& entry) {
    return entry->GetKind() == kind && (!name || entry->Name() == *name);
  });
}

std::vector<PerformanceEntry*> Performance::Filter(const std::optional<DomString>& name,
                                                   const std::optional<std::string>& type) const {
  std::vector<PerformanceEntry*> found;
  for (PerformanceEntry* entry : entries_) {
    if ((!name || entry->Name() == *name) && (!type || entry->EntryType() == *type)) found.push_back(entry);
  }
  std::ranges::stable_sort(found, {}, &PerformanceEntry::StartTime);
  return found;
}

}  // namespace bulkhead::web
