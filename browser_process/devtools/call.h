#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "browser_process/devtools/transport/transport.h"

namespace bulkhead::browser::devtools {

namespace json = boost::json;

// JSON-RPC's error codes.
enum ErrorCode : int16_t {
  kServerError = -32000,
  kSessionNotFound = -32001,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kParseError = -32700,
};

// A command that has yet to be answered. It is answered exactly once: if it is dropped first, with an error.
class Call {
 public:
  Call(std::shared_ptr<Link> link, std::optional<int64_t> id, std::string session_id)
      : link_(std::move(link)), id_(id), session_id_(std::move(session_id)) {}
  Call(Call&&) noexcept = default;
  Call& operator=(Call&&) = delete;
  ~Call() { Fail("Inspected target navigated or closed"); }

  void Reply(const json::object& result = {});
  // `result` is known to be one JSON object.
  void ReplyWithJson(std::string_view result) { Send("result", result); }
  void Fail(std::string_view message, int code = kServerError);

 private:
  void Send(std::string_view key, std::string_view value);

  std::shared_ptr<Link> link_;  // Null once it has been answered.
  std::optional<int64_t> id_;
  std::string session_id_;
};

// Absent unless `text` is one JSON value.
std::optional<json::value> ParseJson(std::string_view text);

// Valid UTF-8 for a JSON string, whatever a page or a server has put in `bytes`.
std::string AsJsonText(std::string_view bytes);

}  // namespace bulkhead::browser::devtools
