// Where a process's trace events go: a region that it shares with the browser. Nothing has to be flushed or sent, so
// the last events of a process that crashes or hangs are there like any others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/time.h"
#include "base/trace_event.h"

namespace bulkhead::trace {

// A process stops recording at either. Only the pages that it has written take memory.
inline constexpr uint32_t kMaxEventsPerProcess = 1'000'000;
inline constexpr size_t kBufferSize = size_t{256} << 20;

// An event that has been read back. It views the Snapshot that it came from.
struct Event {
  const Field* Find(std::string_view key) const;
  // Empty and 0 for a field that is absent.
  std::string_view Text(std::string_view key) const;
  double Number(std::string_view key) const;

  Phase phase = Phase::kInstant;
  int32_t pid = 0;
  int32_t tid = 0;
  TimeTicks time;
  FlowId flow = FlowId::kNone;
  std::string_view category;
  std::string_view name;
  std::vector<Field> fields;
};

// What a buffer held at one moment. Its writer may lie, so anything malformed is left out.
struct Snapshot {
  int32_t pid = 0;  // 0 if no process ever took the buffer.
  bool is_full = false;
  std::vector<char> bytes;
  std::vector<Event> events;
};

// A view of kBufferSize bytes, which start as zeros.
class Buffer {
 public:
  explicit Buffer(std::span<std::byte> region) : region_(region) {}

  // For the browser.
  void Open(Level level) const;
  void Close() const;
  bool IsFull() const;
  bool WasOpenedByThisProcess() const;
  Snapshot Read() const;

  // This process records here until Close(). Its threads never say when they have left, so the region must stay mapped.
  void StartRecording() const;

 private:
  std::span<std::byte> region_;
};

}  // namespace bulkhead::trace
