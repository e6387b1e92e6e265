#include "base/database_key.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <vector>

namespace bulkhead {

TEST(DatabaseKeyTest, BytesSortAsTheirKeysDo) {
  using namespace std::string_literals;
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  std::vector<std::string> keys;
  for (const double number : {-kInfinity, -2.0, -1e-300, 0.0, 1e-300, 1.0, 256.0, kInfinity}) {
    std::string_view bytes = keys.emplace_back(NumberKey(number));
    EXPECT_EQ(TakeNumberKey(bytes), number);
  }
  keys.push_back(NumberKey(-1, KeyTag::kDate));
  for (const std::u16string& text :
       {u""s, u"\0"s, u"a"s, u"a\0"s, u"ab"s, u"~"s, u"\x7F"s, u"\x100"s, u"\xD800"s, u"\xFFFF"s}) {
    std::string_view bytes = keys.emplace_back(UnitsKey(text));
    EXPECT_TRUE(TakeUnitsKey(bytes) == text && bytes.empty());
  }
  keys.push_back(UnitsKey(u"", KeyTag::kBinary));
  EXPECT_EQ(std::ranges::adjacent_find(keys, std::greater_equal()), keys.end());
  EXPECT_EQ(NumberKey(-0.0), NumberKey(0.0));
}

}  // namespace bulkhead
