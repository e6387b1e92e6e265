// The Unicode bidirectional algorithm. https://www.unicode.org/reports/tr9/
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace bulkhead::text {

// False means that the text is all left-to-right, if its paragraph is.
bool MayHaveRightToLeft(std::u16string_view text);

struct BidiLevels {
  std::vector<uint8_t> levels;  // One for each code unit. Odd levels run right to left.
  bool rtl = false;             // The direction of the first paragraph.
};

// Without `rtl`, each paragraph takes the direction of its first strong character.
BidiLevels ResolveBidiLevels(std::u16string_view text, std::optional<bool> rtl);

// Given the levels of a line's runs in reading order, the indices of those runs from left to right.
std::vector<int32_t> VisualOrder(std::span<const uint8_t> levels);

}  // namespace bulkhead::text
