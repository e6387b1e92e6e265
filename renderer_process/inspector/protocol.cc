#include "renderer_process/inspector/protocol.h"

#include <boost/json/serialize.hpp>

namespace bulkhead::inspector {

bool ParamReader::Convert(const json::value& value, bool& out) {
  if (value.is_bool()) out = value.get_bool();
  return value.is_bool();
}

bool ParamReader::Convert(const json::value& value, int64_t& out) {
  if (value.is_int64()) out = value.get_int64();
  return value.is_int64();
}

bool ParamReader::Convert(const json::value& value, std::string_view& out) {
  if (value.is_string()) out = value.get_string();
  return value.is_string();
}

bool ParamReader::Convert(const json::value& value, const json::array*& out) {
  out = value.if_array();
  return out != nullptr;
}

void ParamReader::Complain(std::string_view name, std::string_view fault) {
  if (!error_) error_ = InvalidParams("'" + std::string(name) + "' " + std::string(fault));
}

ProtocolError InvalidParams(std::string_view why) { return {-32602, "Invalid parameters: " + std::string(why)}; }

void Reply::Send(const Outcome<>& outcome) {
  handler_(outcome.transform([](const json::object& result) { return json::serialize(result); }));
}

}  // namespace bulkhead::inspector
