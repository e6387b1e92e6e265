#pragma once

#include <boost/json/object.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/value.hpp>
#include <cstdint>
#include <string>
#include <string_view>

namespace bulkhead::browser {

// What an internal page has sent: a JSON object. A member that is missing or of another type reads as empty.
class InternalMessage {
 public:
  explicit InternalMessage(std::string_view json = "{}") {
    boost::system::error_code ignored;
    value_ = boost::json::parse(json, ignored);
  }

  std::string Text(std::string_view key) const {
    const boost::json::value* member = Find(key);
    return member && member->is_string() ? std::string(member->get_string()) : "";
  }
  int64_t Number(std::string_view key) const {
    const boost::json::value* member = Find(key);
    return member && member->is_int64() ? member->get_int64() : 0;
  }
  bool Flag(std::string_view key) const { return Find(key) && *Find(key) == true; }

 private:
  const boost::json::value* Find(std::string_view key) const {
    return value_.is_object() ? value_.get_object().if_contains(key) : nullptr;
  }

  boost::json::value value_;
};

}  // namespace bulkhead::browser
