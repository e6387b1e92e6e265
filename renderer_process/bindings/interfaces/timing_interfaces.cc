// https://w3c.github.io/resource-timing/ and https://w3c.github.io/navigation-timing/

#include <array>
#include <cmath>
#include <utility>

#include "renderer_process/bindings/event_listeners.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/web/global_scope.h"
#include "renderer_process/web/timing_entries.h"

namespace bulkhead::bindings {
namespace {

using web::NavigationEntry;
using web::ResourceEntry;
using web::TimingMilestone;
using LegacyView = NavigationEntry::LegacyView;

const TimingMilestone& MilestoneOf(const CallInfo& info) {
  return web::TimingMilestones()[IsolateData::From(info.GetIsolate()).MemberOf(info).spec.number];
}

void GetEntryTime(const CallInfo& info) {
  info.GetReturnValue().Set(MilestoneOf(info).time(Unwrap<ResourceEntry>(info.GetIsolate(), info.This())).value_or(0));
}

// In whole milliseconds since 1970.
void GetLegacyTime(const CallInfo& info) {
  const NavigationEntry& entry = Unwrap<LegacyView>(info.GetIsolate(), info.This()).Entry();
  const ResourceEntry::Time time = MilestoneOf(info).time(entry);
  info.GetReturnValue().Set(time ? std::floor(entry.Global().TimeOrigin() + *time) : 0);
}

template <TimingMilestone::Owner kOwner>
void AddMilestones(TemplateBuilder& builder) {
  constexpr bool kIsLegacy = kOwner == TimingMilestone::Owner::kLegacyOnly;
  for (int index = 0; const TimingMilestone& milestone : web::TimingMilestones()) {
    if (kIsLegacy || milestone.owner == kOwner) {
      builder.Add({.kind = MemberSpec::Kind::kAttribute,
                   .name = milestone.name,
                   .call = kIsLegacy ? GetLegacyTime : GetEntryTime,
                   .number = index});
    }
    ++index;
  }
}

// The usual toJSON() knows only the rows of one table, and these have their ancestors' and the milestones too.
void TimesToJson(const CallInfo& info) {
  const CallSite site(info);
  const v8::Local<v8::Object> json = v8::Object::New(site.Isolate());
  v8::Local<v8::Array> names;
  if (!info.This()->GetPropertyNames(site.Context()).ToLocal(&names)) return;
  for (uint32_t index = 0; index < names->Length(); ++index) {
    Value name;
    Value value;
    if (!names->Get(site.Context(), index).ToLocal(&name) || !info.This()->Get(site.Context(), name).ToLocal(&value))
      return;
    if (name->IsName() && !value->IsFunction() &&
        json->CreateDataProperty(site.Context(), name.As<v8::Name>(), value).IsNothing())
      return;
  }
  info.GetReturnValue().Set(json);
}
constexpr MemberSpec kTimesToJson = {.kind = MemberSpec::Kind::kOperation, .name = "toJSON", .call = TimesToJson};

std::string_view NavigationTypeName(NavigationEntry& entry) {
  return std::array{"navigate", "reload", "back_forward"}.at(std::to_underlying(entry.Type()));
}
int LegacyNavigationType(LegacyView& view) { return std::to_underlying(view.Entry().Type()); }
uint32_t LegacyRedirectCount(LegacyView& view) { return view.Entry().RedirectCount(); }

template <LegacyView* (NavigationEntry::*kView)()>
LegacyView* LegacyViewOf(web::Performance& performance) {
  return performance.Navigation() ? (performance.Navigation()->*kView)() : nullptr;
}

// clang-format off
constexpr Interface kTimingInterfaces[] = {
    {"PerformanceResourceTiming", "PerformanceEntry", kClass<ResourceEntry>, {
        Exposed(kWindowAndWorkers),
        Readonly<&ResourceEntry::InitiatorType>("initiatorType"),
        Readonly<&ResourceEntry::NextHopProtocol>("nextHopProtocol"),
        Special(AddMilestones<TimingMilestone::Owner::kResource>),
        Readonly<&ResourceEntry::TransferSize>("transferSize"),
        Readonly<&ResourceEntry::EncodedBodySize>("encodedBodySize"),
        Readonly<&ResourceEntry::DecodedBodySize>("decodedBodySize"),
        Readonly<&ResourceEntry::ResponseStatus>("responseStatus"),
        kTimesToJson,
    }},
    {"PerformanceNavigationTiming", "PerformanceResourceTiming", kClass<NavigationEntry>, {
        Special(AddMilestones<TimingMilestone::Owner::kNavigation>),
        Readonly<NavigationTypeName>("type"),
        Readonly<&ResourceEntry::RedirectCount>("redirectCount"),
        kTimesToJson,
    }},
    {"PerformanceTiming", kNoParent, kClass<LegacyView>, {
        Special(AddMilestones<TimingMilestone::Owner::kLegacyOnly>),
        kTimesToJson,
    }},
    {"PerformanceNavigation", kNoParent, kParentClass, {
        Constant("TYPE_NAVIGATE", 0),
        Constant("TYPE_RELOAD", 1),
        Constant("TYPE_BACK_FORWARD", 2),
        Constant("TYPE_RESERVED", 255),
        Readonly<LegacyNavigationType>("type"),
        Readonly<LegacyRedirectCount>("redirectCount"),
        ToJson(),
    }},
};
// clang-format on

}  // namespace

InterfaceTable TimingInterfaces() { return kTimingInterfaces; }

void AddFetchTiming(TemplateBuilder& builder) {
  builder.Add(Method<&web::Performance::ClearResourceTimings>("clearResourceTimings"));
  builder.Add(Method<&web::Performance::SetResourceTimingBufferSize>("setResourceTimingBufferSize"));
  builder.Add(EventHandler("onresourcetimingbufferfull"));
  if (!builder.IsForWindows()) return;
  builder.Add(Readonly<LegacyViewOf<&NavigationEntry::LegacyTiming>>("timing"));
  builder.Add(Readonly<LegacyViewOf<&NavigationEntry::LegacyNavigation>>("navigation"));
}

}  // namespace bulkhead::bindings
