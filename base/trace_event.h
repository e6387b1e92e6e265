// Records what happens, for --trace, --explain and DevTools. While nobody records, each of these is a load and a
// branch.
//   const trace::Scope scope("rendering", "layout");
//   if (trace::IsRecording()) trace::Instant("navigation", "redirect", {{"url", trace::SafeUrl(url.Href())}});
// People share recordings, so a field never holds a cookie, a credential, a stored value, a key press or a body.
#pragma once

#include <atomic>
#include <cstdint>
#include <initializer_list>
#include <source_location>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace bulkhead::trace {

enum class Level : uint8_t {
  kOff,
  kTrace,
  kSteps,  // Also what scripts do, with their stacks, source and console.
};

extern std::atomic<Level> current_level;

inline bool IsRecording() { return current_level.load(std::memory_order_relaxed) != Level::kOff; }
inline bool IsRecordingSteps() { return current_level.load(std::memory_order_relaxed) == Level::kSteps; }

// Joins a post to its task, and a message's sending to its receipt. It is unique among all processes.
enum class FlowId : uint64_t { kNone = 0 };
FlowId NewFlow();

struct Field {
  Field(std::string_view name, std::string_view value) : key(name), text(value) {}
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  Field(std::string_view name, Number value) : key(name), number(static_cast<double>(value)), is_number(true) {}

  std::string_view key;
  std::string_view text;
  double number = 0;
  bool is_number = false;
};
using Fields = std::initializer_list<Field>;

enum class Phase : uint8_t { kBegin, kEnd, kInstant, kThreadName };

// A flow starts at its first kInstant, and ends at its kBegin.
void Record(Phase phase, std::string_view category, std::string_view name, std::span<const Field> fields = {},
            FlowId flow = FlowId::kNone);

inline void Instant(std::string_view category, std::string_view name, Fields fields = {}, FlowId flow = FlowId::kNone) {
  if (IsRecording()) Record(Phase::kInstant, category, name, fields, flow);
}

// A stretch of this thread's time. Its two ends are recorded apart, so that a crash in between keeps the first.
class Scope {
 public:
  Scope() = default;  // For Begin().
  Scope(std::string_view category, std::string_view name, Fields fields = {}) {
    if (IsRecording()) Begin(category, name, fields);
  }
  ~Scope() {
    if (begun_) Record(Phase::kEnd, {}, {});
  }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;

  void Begin(std::string_view category, std::string_view name, std::span<const Field> fields,
             FlowId flow = FlowId::kNone) {
    Record(Phase::kBegin, category, name, fields, flow);
    begun_ = true;
  }
  void BeginTask(std::string_view source, const std::source_location& posted_from, FlowId flow);

 private:
  bool begun_ = false;
};

// A performance.mark() or measure(). The page says when it was.
void RecordUserTiming(std::string_view name, bool is_measure, double milliseconds_ago, double duration_ms);

// As in "base/thread.cc:41".
std::string PlaceOf(const std::source_location& location);

// Without a user name, a password or the contents of a data: URL, and cut short if it is long.
std::string SafeUrl(std::string_view url);

}  // namespace bulkhead::trace
