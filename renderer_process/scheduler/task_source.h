#pragma once

#include <cstddef>
#include <cstdint>

namespace bulkhead::scheduler {

// Tasks of one source run in the order they were posted; between sources the event loop may choose.
// https://html.spec.whatwg.org/multipage/webappapis.html#generic-task-sources
enum class TaskSource : uint8_t {
  kUserInteraction,
  kRendering,
  kDomManipulation,
  kNavigation,
  kNetworking,
  kPostedMessage,
  kTimer,
  kInternal,  // The renderer's own work, such as a command from the browser.
};

inline constexpr size_t kTaskSourceCount = static_cast<size_t>(TaskSource::kInternal) + 1;

}  // namespace bulkhead::scheduler
