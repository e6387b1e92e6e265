#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "base/geometry.h"
#include "browser_process/process_model/process_policy.h"

namespace bulkhead::browser {

inline constexpr int kMaxViewportSide = 16384;

inline bool IsDeviceScale(double scale) { return scale >= 0.1 && scale <= 10; }

enum class GpuBackend : uint8_t { kGlIfThereIsADevice, kGl, kSoftware };

// What stays the same for the whole of a browser's life.
struct Settings {
  ProcessModel process_model = ProcessModel::kPerSiteInstance;
  std::optional<size_t> renderer_limit;
  bool network_in_process = false;
  bool sandboxed = true;
  std::string js_flags;
  // Whether to warm a new spare renderer when pages have loaded. A run that is about to end has no use for one.
  bool keeps_spare = true;
  bool keeps_history = false;
  Size viewport = {800, 600};
  float device_scale_factor = 1;
  bool has_mouse = false;  // For the `hover` and `pointer` media features.
  GpuBackend gpu_backend = GpuBackend::kGlIfThereIsADevice;
  bool shows_layer_borders = false;
  bool hides_scrollbars = false;
  std::string default_encoding;  // A label, or empty.
  std::string user_agent;
  std::string host_resolver_rules;
  std::string proxy_server;
  std::string proxy_bypass_list;
  bool ignores_certificate_errors = false;
  std::string unsafe_sites;  // The text of the list.
  std::string site_root;
  std::map<std::string, std::string> plugins;  // The program for each MIME type, beside the PDF viewer.
  std::optional<uint64_t> virtual_time_budget_ms;
  std::optional<uint64_t> shuffle_seed;
};

}  // namespace bulkhead::browser
