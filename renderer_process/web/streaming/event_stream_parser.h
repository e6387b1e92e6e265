#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead::web {

// Turns the bytes of a text/event-stream into events, however they are cut into chunks. Strings stay in UTF-8.
// https://html.spec.whatwg.org/multipage/server-sent-events.html#event-stream-interpretation
class EventStreamParser {
 public:
  struct Event {
    std::string type;
    std::string data;
    std::string id;
  };

  explicit EventStreamParser(const std::string& last_event_id = {}) : id_(last_event_id), last_id_(last_event_id) {}

  std::vector<Event> Feed(std::string_view bytes);

  const std::string& LastEventId() const { return last_id_; }
  std::optional<uint32_t> RetryMs() const { return retry_ms_; }

 private:
  void ProcessField(std::string_view line);
  void EndEvent(std::vector<Event>& events);

  std::string line_;
  bool is_first_line_ = true;
  bool follows_carriage_return_ = false;
  std::string type_;
  std::string data_;
  std::string id_;
  std::string last_id_;
  std::optional<uint32_t> retry_ms_;
};

}  // namespace bulkhead::web
