#include "browser_process/devtools/call.h"

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "base/unicode.h"

namespace bulkhead::browser::devtools {

void Call::Reply(const json::object& result) { Send("result", json::serialize(result)); }

void Call::Fail(std::string_view message, int code) {
  if (link_) Send("error", json::serialize(json::object{{"code", code}, {"message", AsJsonText(message)}}));
}

void Call::Send(std::string_view key, std::string_view value) {
  std::string message = id_ ? "{\"id\":" + std::to_string(*id_) + ",\"" : "{\"";
  message.append(key).append("\":").append(value);
  if (!session_id_.empty()) message.append(",\"sessionId\":").append(json::serialize(json::string_view(session_id_)));
  message += '}';
  std::exchange(link_, nullptr)->Send(std::move(message));
}

std::optional<json::value> ParseJson(std::string_view text) {
  json::parse_options options;
  options.max_depth = 2000;
  options.numbers = json::number_precision::precise;
  options.allow_invalid_utf16 = true;
  boost::system::error_code error;
  json::value value = json::parse(text, error, {}, options);
  return error ? std::nullopt : std::optional(std::move(value));
}

std::string AsJsonText(std::string_view bytes) { return Utf16ToUtf8(Utf8ToUtf16(bytes)); }

}  // namespace bulkhead::browser::devtools
