#pragma once

// How long a global's fetches took, and a window's own navigation.

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "renderer_process/html/load_times.h"
#include "renderer_process/loader/fetch_timings.h"
#include "renderer_process/web/performance.h"

namespace bulkhead::web {

class Window;

// Each time is absent if that phase did not happen, has yet to, or is another origin's secret.
// https://w3c.github.io/resource-timing/#sec-performanceresourcetiming
class ResourceEntry : public PerformanceEntry {
 public:
  using Time = std::optional<double>;

  ResourceEntry(GlobalScope& global, loader::FetchTiming timing, Kind kind = Kind::kResource);
  void Trace(Visitor* visitor) const override;

  virtual const loader::FetchTiming& Timing() const { return timing_; }

  Time Phase(TimeTicks loader::NetworkTiming::* phase) const;
  uint32_t RedirectCount() const { return Timing().network ? Timing().network->redirect_count : 0; }
  Time RedirectStart() const { return RedirectCount() ? Time(StartTime()) : std::nullopt; }
  Time RedirectEnd() const { return RedirectCount() ? FetchStart() : std::nullopt; }
  Time FetchStart() const { return Phase(&loader::NetworkTiming::hop_start).value_or(StartTime()); }
  Time ResponseEnd() const { return Relative(Timing().end); }

  std::string_view InitiatorType() const { return Timing().initiator; }
  std::string_view NextHopProtocol() const {
    return Timing().network ? Timing().network->protocol : std::string_view();
  }
  int ResponseStatus() const { return Timing().status; }
  double TransferSize() const;
  double EncodedBodySize() const { return static_cast<double>(Timing().encoded_size); }
  double DecodedBodySize() const { return static_cast<double>(Timing().decoded_size); }

  Time Relative(std::optional<TimeTicks> time) const;
  GlobalScope& Global() const { return *global_; }

 protected:
  mutable loader::FetchTiming timing_;

 private:
  Member<GlobalScope> global_;
};

// It fills in as the document loads. https://w3c.github.io/navigation-timing/#sec-PerformanceNavigationTiming
class NavigationEntry final : public ResourceEntry {
 public:
  explicit NavigationEntry(Window& window);
  void Trace(Visitor* visitor) const override;

  const loader::FetchTiming& Timing() const override;
  double Duration() const override { return Relative(Load().load_end).value_or(0); }
  const html::LoadTimes& Load() const;
  loader::NavigationType Type() const { return type_; }

  // `performance.timing` and `performance.navigation`, which show the same in an older way.
  // https://w3c.github.io/navigation-timing/#obsolete
  class LegacyView;
  LegacyView* LegacyTiming();
  LegacyView* LegacyNavigation();

 private:
  const loader::NavigationType type_;
  Member<LegacyView> legacy_timing_;
  Member<LegacyView> legacy_navigation_;
};

class NavigationEntry::LegacyView final : public ScriptObject {
 public:
  LegacyView(NavigationEntry& entry, std::string_view interface) : entry_(&entry), interface_(interface) {}
  std::string_view InterfaceName() const override { return interface_; }
  void Trace(Visitor* visitor) const override;

  const NavigationEntry& Entry() const { return *entry_; }

 private:
  Member<NavigationEntry> entry_;
  std::string_view interface_;
};

// One of the times that an entry shows, by its attribute's name.
struct TimingMilestone {
  enum class Owner : uint8_t { kResource, kNavigation, kLegacyOnly };

  const char* name;
  Owner owner;
  ResourceEntry::Time (*time)(const ResourceEntry& entry);  // It takes a NavigationEntry, unless of kResource.
};

// `performance.timing` has them all.
std::span<const TimingMilestone> TimingMilestones();
const TimingMilestone* FindMilestone(std::string_view name);

}  // namespace bulkhead::web
