// What the domains share: JSON, errors and typed parameters.
#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/value.hpp>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "renderer_process/inspector/agent.h"

namespace bulkhead::inspector {

namespace json = boost::json;

template <typename T = json::object>
using Outcome = std::expected<T, ProtocolError>;

// The texts are Chromium's, because clients match them.
inline std::unexpected<ProtocolError> Refuse(std::string message) {
  return std::unexpected(ProtocolError{.message = std::move(message)});
}

// Reads the members of a command's "params", and remembers the first that is wrong. A T is a bool, an int64_t, a
// std::string_view or a const json::array*.
class ParamReader {
 public:
  explicit ParamReader(const json::object& params) : params_(params) {}

  template <typename T>
  std::optional<T> Optional(std::string_view name) {
    const json::value* value = params_.if_contains(name);
    T result{};
    if (value && Convert(*value, result)) return result;
    if (value) Complain(name, "has the wrong type");
    return std::nullopt;
  }
  template <typename T>
  T Required(std::string_view name) {
    if (!params_.contains(name)) Complain(name, "is missing");
    return Optional<T>(name).value_or(T{});
  }
  bool Flag(std::string_view name) { return Optional<bool>(name).value_or(false); }

  const std::optional<ProtocolError>& Error() const { return error_; }

 private:
  static bool Convert(const json::value& value, bool& out);
  static bool Convert(const json::value& value, int64_t& out);
  static bool Convert(const json::value& value, std::string_view& out);
  static bool Convert(const json::value& value, const json::array*& out);
  void Complain(std::string_view name, std::string_view fault);

  const json::object& params_;
  std::optional<ProtocolError> error_;
};

ProtocolError InvalidParams(std::string_view why);

// Answers one command.
class Reply {
 public:
  explicit Reply(Agent::ResultHandler handler) : handler_(std::move(handler)) {}

  void Send(const Outcome<>& outcome);

 private:
  Agent::ResultHandler handler_;
};

}  // namespace bulkhead::inspector
