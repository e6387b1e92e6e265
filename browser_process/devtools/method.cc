#include "browser_process/devtools/method.h"

namespace bulkhead::browser::devtools {
namespace {

template <typename T>
bool ReadNumber(const json::value* value, T& out) {
  boost::system::error_code error;
  if (value) out = value->to_number<T>(error);
  return value && !error;
}

template <typename Held, typename T>
bool ReadHeld(const Held* held, T& out) {
  if (held) out = T(*held);
  return held != nullptr;
}

}  // namespace

bool ReadParam(const json::value* value, bool& out) { return value && ReadHeld(value->if_bool(), out); }
bool ReadParam(const json::value* value, int& out) { return ReadNumber(value, out); }
bool ReadParam(const json::value* value, double& out) { return ReadNumber(value, out); }
bool ReadParam(const json::value* value, std::string& out) { return value && ReadHeld(value->if_string(), out); }
bool ReadParam(const json::value* value, json::array& out) { return value && ReadHeld(value->if_array(), out); }
bool ReadParam(const json::value* value, json::object& out) { return value && ReadHeld(value->if_object(), out); }

}  // namespace bulkhead::browser::devtools
