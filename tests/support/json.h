#pragma once

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <string>

#include "tests/support/shared_data.h"

namespace bulkhead::testing {

namespace json = boost::json;

inline json::value ReadJson(const std::string& path) {
  json::parse_options options;
  options.max_depth = 200;
  options.allow_invalid_utf8 = true;
  options.allow_invalid_utf16 = true;
  return json::parse(ReadFile(path), {}, options);
}

inline std::string TextOf(const json::value& value) { return std::string(value.as_string()); }

}  // namespace bulkhead::testing
