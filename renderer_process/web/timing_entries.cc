#include "renderer_process/web/timing_entries.h"

#include <algorithm>
#include <utility>

#include "renderer_process/html/html_document.h"
#include "renderer_process/web/window.h"

namespace bulkhead::web {
namespace {

using loader::NetworkTiming;

template <TimeTicks NetworkTiming::* kPhase>
ResourceEntry::Time PhaseOf(const ResourceEntry& entry) {
  return entry.Phase(kPhase);
}

template <ResourceEntry::Time (ResourceEntry::*kGetter)() const>
ResourceEntry::Time TimeFrom(const ResourceEntry& entry) {
  return (entry.*kGetter)();
}

template <std::optional<TimeTicks> html::LoadTimes::* kPoint>
ResourceEntry::Time LoadTimeOf(const ResourceEntry& entry) {
  return entry.Relative(static_cast<const NavigationEntry&>(entry).Load().*kPoint);
}

// The last document's unloading is not timed, which the standard shows as it does another origin's.
ResourceEntry::Time NeverTimed(const ResourceEntry&) { return std::nullopt; }

using enum TimingMilestone::Owner;

constexpr TimingMilestone kTimingMilestones[] = {
    {"navigationStart", kLegacyOnly, [](const ResourceEntry&) { return ResourceEntry::Time(0); }},
    {"unloadEventStart", kNavigation, NeverTimed},
    {"unloadEventEnd", kNavigation, NeverTimed},
    {"redirectStart", kResource, TimeFrom<&ResourceEntry::RedirectStart>},
    {"redirectEnd", kResource, TimeFrom<&ResourceEntry::RedirectEnd>},
    {"fetchStart", kResource, TimeFrom<&ResourceEntry::FetchStart>},
    {"domainLookupStart", kResource, PhaseOf<&NetworkTiming::hop_start>},
    {"domainLookupEnd", kResource, PhaseOf<&NetworkTiming::resolved>},
    {"connectStart", kResource, PhaseOf<&NetworkTiming::resolved>},
    {"secureConnectionStart", kResource, PhaseOf<&NetworkTiming::tls_start>},
    {"connectEnd", kResource, PhaseOf<&NetworkTiming::connected>},
    {"requestStart", kResource, PhaseOf<&NetworkTiming::request_start>},
    {"responseStart", kResource, PhaseOf<&NetworkTiming::response_start>},
    {"responseEnd", kResource, TimeFrom<&ResourceEntry::ResponseEnd>},
    {"domLoading", kLegacyOnly, LoadTimeOf<&html::LoadTimes::parsing>},
    {"domInteractive", kNavigation, LoadTimeOf<&html::LoadTimes::interactive>},
    {"domContentLoadedEventStart", kNavigation, LoadTimeOf<&html::LoadTimes::content_loaded_start>},
    {"domContentLoadedEventEnd", kNavigation, LoadTimeOf<&html::LoadTimes::content_loaded_end>},
    {"domComplete", kNavigation, LoadTimeOf<&html::LoadTimes::complete>},
    {"loadEventStart", kNavigation, LoadTimeOf<&html::LoadTimes::load_start>},
    {"loadEventEnd", kNavigation, LoadTimeOf<&html::LoadTimes::load_end>},
};

}  // namespace

std::span<const TimingMilestone> TimingMilestones() { return kTimingMilestones; }

const TimingMilestone* FindMilestone(std::string_view name) {
  const auto* found = std::ranges::find(kTimingMilestones, name, &TimingMilestone::name);
  return found == std::end(kTimingMilestones) ? nullptr : found;
}

ResourceEntry::ResourceEntry(GlobalScope& global, loader::FetchTiming timing, Kind kind)
    : PerformanceEntry(kind, DomString::FromUtf8(timing.url), global.RelativeTime(timing.start),
                       global.RelativeTime(timing.end.value_or(timing.start)) - global.RelativeTime(timing.start),
                       nullptr),
      timing_(std::move(timing)),
      global_(&global) {}

void ResourceEntry::Trace(Visitor* visitor) const {
  PerformanceEntry::Trace(visitor);
  visitor->Trace(global_);
}

ResourceEntry::Time ResourceEntry::Relative(std::optional<TimeTicks> time) const {
  return time.transform([this](TimeTicks ticks) { return global_->RelativeTime(ticks); });
}

// The network keeps real time, and the page may not, so a phase is held within its fetch.
ResourceEntry::Time ResourceEntry::Phase(TimeTicks NetworkTiming::* phase) const {
  const loader::FetchTiming& timing = Timing();
  // A navigation that needed no network has no secret either.
  if (!timing.network)
    return GetKind() == Kind::kNavigation && phase != &NetworkTiming::tls_start ? Time(0) : std::nullopt;
  const TimeTicks time = (*timing.network).*phase;
  if (time == TimeTicks()) return std::nullopt;
  return Relative(std::max(timing.start, std::min(time, timing.end.value_or(scheduler::EventLoop::Current().Now()))));
}

// The standard counts every head as 300 bytes, so that its size tells nothing of cookies.
double ResourceEntry::TransferSize() const {
  return Timing().network && !Timing().network->is_from_cache ? EncodedBodySize() + 300 : 0;
}

NavigationEntry::NavigationEntry(Window& window)
    : ResourceEntry(window, window.Client()->Fetcher().Timings().navigation, Kind::kNavigation),
      type_(window.Client()->Fetcher().Timings().navigation_type) {}

void NavigationEntry::Trace(Visitor* visitor) const {
  ResourceEntry::Trace(visitor);
  visitor->Trace(legacy_timing_);
  visitor->Trace(legacy_navigation_);
}

const loader::FetchTiming& NavigationEntry::Timing() const {
  if (!timing_.end && !Global().IsDetached() && Global().Client()->Fetcher().Timings().navigation.end)
    timing_ = Global().Client()->Fetcher().Timings().navigation;
  return timing_;
}

const html::LoadTimes& NavigationEntry::Load() const {
  return html::HtmlDocument::Of(static_cast<Window&>(Global()).GetDocument()).GetLoadTimes();
}

NavigationEntry::LegacyView* NavigationEntry::LegacyTiming() {
  if (!legacy_timing_) legacy_timing_ = Make<LegacyView>(*this, "PerformanceTiming");
  return legacy_timing_.Get();
}

NavigationEntry::LegacyView* NavigationEntry::LegacyNavigation() {
  if (!legacy_navigation_) legacy_navigation_ = Make<LegacyView>(*this, "PerformanceNavigation");
  return legacy_navigation_.Get();
}

void NavigationEntry::LegacyView::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(entry_);
}

}  // namespace bulkhead::web
