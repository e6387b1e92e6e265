#include "base/trace_event.h"

#include <algorithm>

#include "base/url/url.h"

namespace bulkhead::trace {

void Scope::BeginTask(std::string_view source, const std::source_location& posted_from, FlowId flow) {
  Begin("task", source, Fields{{"posted_from", PlaceOf(posted_from)}}, flow);
}

void RecordUserTiming(std::string_view name, bool is_measure, double milliseconds_ago, double duration_ms) {
  if (is_measure)
    return Instant("blink.user_timing", name, {{"ago_ms", milliseconds_ago}, {"duration_ms", duration_ms}});
  Instant("blink.user_timing", name, {{"ago_ms", milliseconds_ago}});
}

std::string PlaceOf(const std::source_location& location) {
  // The compiler's path starts wherever the build ran, so this keeps what follows the last top-level folder.
  const std::string_view path = location.file_name();
  size_t start = 0;
  for (const std::string_view folder : {"/base/", "/ipc/", "_process/", "/network_service/"}) {
    if (const size_t found = path.rfind(folder); found != std::string_view::npos) {
      start = std::max(start, path.rfind('/', found) + 1);
    }
  }
  return std::string(path.substr(start)) + ':' + std::to_string(location.line());
}

std::string SafeUrl(std::string_view url) {
  constexpr size_t kMaxLength = 500;
  std::string text(url);
  // A relative URL can hold credentials too, as "//user:password@host" does.
  const std::optional<Url> base = Url::Parse("http://relative.invalid/");
  if (std::optional<Url> parsed = Url::Parse(url, &*base)) {
    if (parsed->Scheme() == "data") {
      text = parsed->Href().substr(0, parsed->Href().find(',')) + ",…";
    } else if (!parsed->Username().empty() || !parsed->Password().empty()) {
      parsed->SetUsername("");
      parsed->SetPassword("");
      text = parsed->Href();
    }
  } else if (url.contains('@')) {
    text = "…" + text.substr(text.rfind('@') + 1);
  }
  return text.size() > kMaxLength ? text.substr(0, kMaxLength) + "…" : text;
}

}  // namespace bulkhead::trace
