#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/support/json.h"

namespace bulkhead::testing {

// The cases of a public JSON file, without the bare strings that are its comments.
inline std::vector<json::object> CasesIn(const json::value& list) {
  std::vector<json::object> cases;
  for (const json::value& entry : list.as_array()) {
    if (entry.is_object()) cases.push_back(entry.as_object());
  }
  return cases;
}

// Null stands for a failure in these files.
inline std::string TextOrNull(const json::value& value) { return value.is_null() ? "(null)" : TextOf(value); }

}  // namespace bulkhead::testing

// Declares `cases`, or skips the test if the file is absent.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define READ_CASES_OR_SKIP(cases, name)                            \
  const auto cases##_path = ::bulkhead::testing::SharedData(name); \
  if (!cases##_path) GTEST_SKIP() << (name) << " is absent";       \
  const auto cases = ::bulkhead::testing::CasesIn(::bulkhead::testing::ReadJson(*cases##_path))
// NOLINTEND(bugprone-macro-parentheses)
