// Classic scroll bars, which take room from their box. https://drafts.csswg.org/css-overflow-3/#scrollbar-layout
#pragma once

#include <optional>
#include <vector>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {

// A wrong guess costs a second layout. So many new boxes seldom fit, and are dear to lay out twice.
inline constexpr size_t kManyElements = 100;

// Whether content overflows is known only after layout, and the bars then change that layout. So a box keeps its bars
// until one of these gives it others, and layout runs again.
void GuessScrollbars(Box& box, bool expects_tall_content);
// Returns whether the box needs layout. Without `may_remove` it can only gain bars, which ends any to and fro.
bool FitScrollbarsToContent(Box& box, bool may_remove);

// Whose properties, and whose ::-webkit-scrollbar rules, style a box's bars.
struct ScrollbarStyle {
  static ScrollbarStyle Of(const Box& scroller);
  // Null unless the bars are custom ones.
  const css::ComputedStyle* Part(css::PseudoElement pseudo) const;

  const css::ComputedStyle* own = nullptr;
  const dom::Element* customized_by = nullptr;
};

// In the coordinates of the scroller's border box. What lies beyond each end of the track is a button.
struct Scrollbar {
  LayoutUnit Along(Offset point) const { return is_vertical ? point.y : point.x; }
  LayoutUnit LengthOf(const LayoutRect& part) const { return is_vertical ? part.height : part.width; }

  bool is_vertical = false;
  LayoutRect rect = {};
  LayoutRect track = {};
  LayoutRect thumb = {};  // Empty if there is nothing to scroll, or no room.
  LayoutUnit range = 0;   // How far the content moves while the thumb crosses the track.
};

// For a box that has been placed.
std::vector<Scrollbar> ScrollbarsOf(const Box& scroller);
// The square beyond the ends of the bars. Empty if they need none.
LayoutRect ScrollCornerOf(const Box& scroller);

}  // namespace bulkhead::layout
