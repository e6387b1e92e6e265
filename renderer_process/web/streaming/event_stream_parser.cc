#include "renderer_process/web/streaming/event_stream_parser.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace bulkhead::web {

std::vector<EventStreamParser::Event> EventStreamParser::Feed(std::string_view bytes) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::vector<Event> events;
  for (const char byte : bytes) {
    if (std::exchange(follows_carriage_return_, byte == '\r') && byte == '\n') continue;
    if (byte != '\r' && byte != '\n') {
      line_ += byte;
      continue;
    }
    if (std::exchange(is_first_line_, false) && line_.starts_with(kByteOrderMark))
      line_.erase(0, kByteOrderMark.size());
    line_.empty() ? EndEvent(events) : ProcessField(line_);
    line_.clear();
  }
  return events;
}

void EventStreamParser::ProcessField(std::string_view line) {
  const std::string_view name = line.substr(0, line.find(':'));
  std::string_view value = line.substr(std::min(line.size(), name.size() + 1));
  if (value.starts_with(' ')) value.remove_prefix(1);

  if (name == "event") {
    type_ = value;
  } else if (name == "data") {
    data_.append(value).push_back('\n');
  } else if (name == "id" && !value.contains('\0')) {
    id_ = value;
  } else if (name == "retry") {
    uint32_t milliseconds = 0;
    const auto [end, error] = std::from_chars(value.begin(), value.end(), milliseconds);
    if (error == std::errc() && end == value.end()) retry_ms_ = milliseconds;
  }
}

void EventStreamParser::EndEvent(std::vector<Event>& events) {
  last_id_ = id_;
  if (!data_.empty()) events.push_back({type_.empty() ? "message" : type_, data_.substr(0, data_.size() - 1), id_});
  type_.clear();
  data_.clear();
}

}  // namespace bulkhead::web
