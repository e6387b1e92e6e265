#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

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
  kFileReading,
  kFontLoading,
  kIntersectionObserver,
  kPerformanceTimeline,
  kInternal,  // The renderer's own work, such as a command from the browser.

  // scheduler.yield() and postTask(), most urgent first. https://wicg.github.io/scheduling-apis/#sec-task-priorities
  kUserBlockingContinuation,
  kUserBlocking,
  kUserVisibleContinuation,
  kUserVisible,
  kBackgroundContinuation,
  kBackground,

  kIdle,  // Runs only when no other task is ready.
};

inline constexpr size_t kTaskSourceCount = static_cast<size_t>(TaskSource::kIdle) + 1;

inline constexpr std::array<std::string_view, kTaskSourceCount> kTaskSourceNames = {"user interaction",
                                                                                    "rendering",
                                                                                    "DOM manipulation",
                                                                                    "navigation",
                                                                                    "networking",
                                                                                    "posted message",
                                                                                    "timer",
                                                                                    "file reading",
                                                                                    "font loading",
                                                                                    "intersection observer",
                                                                                    "performance timeline",
                                                                                    "internal",
                                                                                    "user-blocking continuation",
                                                                                    "user-blocking",
                                                                                    "user-visible continuation",
                                                                                    "user-visible",
                                                                                    "background continuation",
                                                                                    "background",
                                                                                    "idle"};

constexpr std::string_view NameOf(TaskSource source) { return kTaskSourceNames[static_cast<size_t>(source)]; }

}  // namespace bulkhead::scheduler
