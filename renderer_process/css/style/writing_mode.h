// Which way lines run, and which way they stack. https://drafts.csswg.org/css-writing-modes-4/#abstract-box
#pragma once

#include <cstdint>
#include <utility>

namespace bulkhead::css {

enum class WritingMode : uint8_t { kHorizontalTb, kVerticalRl, kVerticalLr, kSidewaysRl, kSidewaysLr };
enum class TextOrientation : uint8_t { kMixed, kUpright, kSideways };
enum class Side : uint8_t { kTop, kRight, kBottom, kLeft };

constexpr bool IsVertical(WritingMode mode) { return mode != WritingMode::kHorizontalTb; }
constexpr bool AreOrthogonal(WritingMode a, WritingMode b) { return IsVertical(a) != IsVertical(b); }
constexpr Side Opposite(Side side) { return static_cast<Side>(std::to_underlying(side) ^ 2); }

// Takes a side as it is seen when the page is turned so that lines run from left to right and stack downwards, and
// gives that side on the screen. https://drafts.csswg.org/css-writing-modes-4/#logical-to-physical
constexpr Side PhysicalSide(WritingMode mode, Side side) {
  const int index = std::to_underlying(side);
  switch (mode) {
    case WritingMode::kHorizontalTb: return side;
    case WritingMode::kVerticalLr: return static_cast<Side>(3 - index);
    case WritingMode::kSidewaysLr: return static_cast<Side>((index + 3) % 4);
    default: return static_cast<Side>((index + 1) % 4);
  }
}

// The reverse.
constexpr Side FlowSide(WritingMode mode, Side side) {
  const bool is_rotation = IsVertical(mode) && mode != WritingMode::kVerticalLr;
  return is_rotation ? Opposite(PhysicalSide(mode, side)) : PhysicalSide(mode, side);
}

// For anything that has the four as members.
constexpr auto& OnSide(auto& sides, Side side) {
  if (side == Side::kTop || side == Side::kBottom) return side == Side::kTop ? sides.top : sides.bottom;
  return side == Side::kLeft ? sides.left : sides.right;
}

}  // namespace bulkhead::css
