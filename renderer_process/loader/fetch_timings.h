#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/time.h"

namespace bulkhead::loader {

// See its twin in proto/fetch.proto.
struct NetworkTiming {
  TimeTicks hop_start;
  TimeTicks resolved;
  TimeTicks tls_start;
  TimeTicks connected;
  TimeTicks request_start;
  TimeTicks response_start;
  std::string protocol;
  bool is_from_cache = false;
  uint32_t redirect_count = 0;
};

// What the page may know of one fetch. https://fetch.spec.whatwg.org/#fetch-timing-info
struct FetchTiming {
  std::string url = {};
  std::string_view initiator = {};
  TimeTicks start = {};
  std::optional<TimeTicks> end = {};
  std::optional<NetworkTiming> network = {};
  int status = 0;
  uint64_t encoded_size = 0;
  uint64_t decoded_size = 0;
};

enum class NavigationType : uint8_t { kNavigate, kReload, kBackForward };

// Keeps the timings of a global's fetches as plain values, since most pages never ask for them.
class FetchTimings {
 public:
  // The standard's size for the timeline's buffer.
  static constexpr size_t kDefaultCapacity = 250;

  void Add(FetchTiming timing) {
    if (on_timing_) return on_timing_(std::move(timing));
    if (waiting_.size() < kDefaultCapacity) waiting_.push_back(std::move(timing));
  }
  // `on_timing` gets those so far, and all later ones.
  void Watch(std::function<void(FetchTiming)> on_timing) {
    on_timing_ = std::move(on_timing);
    for (FetchTiming& timing : std::exchange(waiting_, {})) on_timing_(std::move(timing));
  }

  // A document's own.
  FetchTiming navigation = {.initiator = "navigation"};
  NavigationType navigation_type = NavigationType::kNavigate;

 private:
  std::vector<FetchTiming> waiting_;
  std::function<void(FetchTiming)> on_timing_;
};

}  // namespace bulkhead::loader
