#include "base/trace_buffer.h"

#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace bulkhead::trace {
namespace {

// The region starts with this, and records follow.
struct BufferHeader {
  std::atomic<uint64_t> used;
  std::atomic<uint32_t> event_count;
  std::atomic<int32_t> writer_pid;
  std::atomic<int32_t> opener_pid;
  std::atomic<uint32_t> level;
  std::atomic<uint32_t> is_full;
};
constexpr size_t kRecordSpace = kBufferSize - sizeof(BufferHeader);

// The category, the name and the fields follow. A text is its length and its bytes.
struct RecordHeader {
  uint32_t size;
  uint32_t is_complete;  // Written last.
  int64_t ticks;
  FlowId flow;
  int32_t tid;
  uint16_t phase;
  uint16_t field_count;
};
constexpr uint32_t kNumberInPlaceOfLength = UINT32_MAX;
constexpr size_t kMaxTextLength = size_t{4} << 20;

std::atomic<BufferHeader*> current_buffer = nullptr;
std::atomic<uint64_t> last_flow = 0;
thread_local const BufferHeader* buffer_that_knows_this_thread = nullptr;
thread_local int32_t this_thread_id = 0;

BufferHeader& HeaderOf(std::span<std::byte> region) { return *reinterpret_cast<BufferHeader*>(region.data()); }

// Passes each piece of a record's body to `put`, once to measure and once to copy.
template <typename Put>
void VisitBody(std::string_view category, std::string_view name, std::span<const Field> fields, Put put) {
  const auto put_text = [&](std::string_view text) {
    const auto length = static_cast<uint32_t>(std::min(text.size(), kMaxTextLength));
    put(&length, sizeof length);
    if (length > 0) put(&text.front(), length);
  };
  put_text(category);
  put_text(name);
  for (const Field& field : fields) {
    put_text(field.key);
    if (field.is_number) {
      put(&kNumberInPlaceOfLength, sizeof kNumberInPlaceOfLength);
      put(&field.number, sizeof field.number);
    } else {
      put_text(field.text);
    }
  }
}

class BodyReader {
 public:
  explicit BodyReader(std::string_view bytes) : rest_(bytes) {}

  bool Ok() const { return ok_; }
  std::string_view Text() { return Take(Value<uint32_t>()); }
  Field NextField() {
    const std::string_view key = Text();
    const auto length = Value<uint32_t>();
    return length == kNumberInPlaceOfLength ? Field(key, Value<double>()) : Field(key, Take(length));
  }

 private:
  template <typename T>
  T Value() {
    T value = 0;
    Take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }
  std::string_view Take(size_t size) {
    ok_ &= size <= rest_.size();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view rest_;
  bool ok_ = true;
};

}  // namespace

std::atomic<Level> current_level = Level::kOff;

FlowId NewFlow() { return FlowId{++last_flow}; }

void Record(Phase phase, std::string_view category, std::string_view name, std::span<const Field> fields, FlowId flow) {
  BufferHeader* buffer = current_buffer;
  if (!buffer) return;
  if (buffer->level == 0 || buffer->is_full) {
    if (current_buffer.compare_exchange_strong(buffer, nullptr)) current_level = Level::kOff;
    return;
  }
  if (std::exchange(buffer_that_knows_this_thread, buffer) != buffer) {
    this_thread_id = static_cast<int32_t>(syscall(SYS_gettid));
    std::array<char, 16> thread_name{};
    prctl(PR_GET_NAME, thread_name.data());
    Record(Phase::kThreadName, {}, thread_name.data());
  }
  size_t size = sizeof(RecordHeader);
  VisitBody(category, name, fields, [&](const void*, size_t count) { size += count; });
  size = (size + alignof(RecordHeader) - 1) / alignof(RecordHeader) * alignof(RecordHeader);
  // Threads share the buffer without a lock: each claims its bytes with one addition.
  const uint64_t offset = buffer->used.fetch_add(size);
  if (++buffer->event_count > kMaxEventsPerProcess || offset + size > kRecordSpace) {
    buffer->is_full = 1;
    return;
  }
  char* next = reinterpret_cast<char*>(buffer + 1) + offset;
  auto* header = new (next) RecordHeader{.size = static_cast<uint32_t>(size),
                                         .ticks = Clock::now().time_since_epoch().count(),
                                         .flow = flow,
                                         .tid = this_thread_id,
                                         .phase = std::to_underlying(phase),
                                         .field_count = static_cast<uint16_t>(fields.size())};
  next += sizeof *header;
  VisitBody(category, name, fields, [&](const void* bytes, size_t count) {
    std::memcpy(next, bytes, count);
    next += count;
  });
  std::atomic_ref(header->is_complete).store(1, std::memory_order_release);
}

const Field* Event::Find(std::string_view key) const {
  const auto found = std::ranges::find(fields, key, &Field::key);
  return found == fields.end() ? nullptr : &*found;
}

std::string_view Event::Text(std::string_view key) const {
  const Field* field = Find(key);
  return field ? field->text : std::string_view();
}

double Event::Number(std::string_view key) const {
  // Callers turn it into an integer, which must not overflow. The comparison also refuses NaN.
  const Field* field = Find(key);
  return field && field->number > -0x1p53 && field->number < 0x1p53 ? field->number : 0;
}

void Buffer::Open(Level level) const {
  HeaderOf(region_).opener_pid = getpid();
  HeaderOf(region_).level = std::to_underlying(level);
}

void Buffer::Close() const { HeaderOf(region_).level = 0; }

bool Buffer::IsFull() const { return HeaderOf(region_).is_full != 0; }

bool Buffer::WasOpenedByThisProcess() const { return HeaderOf(region_).opener_pid == getpid(); }

void Buffer::StartRecording() const {
  BufferHeader& header = HeaderOf(region_);
  header.writer_pid = getpid();
  if (last_flow == 0) last_flow = uint64_t{static_cast<uint32_t>(getpid())} << 32;
  current_buffer = &header;
  current_level = static_cast<Level>(header.level.load());
}

Snapshot Buffer::Read() const {
  const BufferHeader& buffer = HeaderOf(region_);
  const char* records = reinterpret_cast<const char*>(&buffer + 1);
  Snapshot snapshot = {.pid = buffer.writer_pid,
                       .is_full = IsFull(),
                       .bytes = {records, records + std::min<uint64_t>(buffer.used, kRecordSpace)}};
  snapshot.events.reserve(std::min<uint32_t>(buffer.event_count, kMaxEventsPerProcess));
  std::string_view rest(snapshot.bytes);
  const int64_t now = Clock::now().time_since_epoch().count();
  for (RecordHeader header{}; rest.size() >= sizeof header && snapshot.events.size() < kMaxEventsPerProcess;) {
    std::memcpy(&header, rest.data(), sizeof header);
    if (header.size > rest.size()) break;
    // A thread that died just after its claim has left zeros, and other threads may have written beyond them.
    if (header.size < sizeof header) {
      rest.remove_prefix(alignof(RecordHeader));
      continue;
    }
    BodyReader body(rest.substr(sizeof header, header.size - sizeof header));
    rest.remove_prefix(header.size);
    if (!header.is_complete || header.phase > std::to_underlying(Phase::kThreadName)) continue;
    Event event = {.phase = static_cast<Phase>(header.phase),
                   .pid = snapshot.pid,
                   .tid = header.tid,
                   .time = TimeTicks(TimeDelta(std::clamp<int64_t>(header.ticks, 0, now))),
                   .flow = header.flow,
                   .category = body.Text(),
                   .name = body.Text()};
    event.fields.reserve(std::min<size_t>(header.field_count, header.size / sizeof(uint64_t)));
    while (body.Ok() && event.fields.size() < header.field_count) event.fields.push_back(body.NextField());
    if (body.Ok()) snapshot.events.push_back(std::move(event));
  }
  return snapshot;
}

}  // namespace bulkhead::trace
