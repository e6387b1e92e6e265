#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer_process/css/style/keywords.h"
#include "renderer_process/layout/constraint_space.h"
#include "renderer_process/layout/flow_axes.h"
#include "renderer_process/layout/layout_unit.h"
#include "renderer_process/platform/color.h"
#include "renderer_process/platform/ref_ptr.h"

namespace bulkhead::layout {

class Box;
struct Fragment;
using FragmentPtr = RefPtr<const Fragment>;

// Vertical margins that adjoin, and so collapse into one. https://drafts.csswg.org/css2/#collapsing-margins
struct MarginStrut {
  static MarginStrut Of(LayoutUnit margin, bool is_quirky) {
    if (margin < 0) return {.negative = margin};
    return is_quirky ? MarginStrut{.quirky = margin} : MarginStrut{.positive = margin};
  }
  MarginStrut With(const MarginStrut& other) const {
    return {std::max(positive, other.positive), std::max(quirky, other.quirky), std::min(negative, other.negative)};
  }
  MarginStrut WithoutQuirky() const { return {.positive = positive, .negative = negative}; }
  LayoutUnit Sum() const { return std::max(positive, quirky) + negative; }

  LayoutUnit positive = 0;
  LayoutUnit quirky = 0;  // The default margins that quirks mode drops at the edges of a body or a cell.
  LayoutUnit negative = 0;
};

struct ChildFragment {
  FragmentPtr fragment;
  Offset offset;  // From border box to border box, with relative positioning applied.
};

// One thing on a line. A fragment lists those of all its lines in painting order: a box before what it holds.
struct LineItem {
  enum class Type : uint8_t {
    kText,         // The characters from `start` to `end`.
    kHyphen,       // Shown at a soft hyphen where the line breaks.
    kEllipsis,     // Stands for what `text-overflow` has cut.
    kLineBreak,    // A <br>, or a line feed that is preserved, at `start`.
    kInlineBox,    // The part of an inline box that is on this line.
    kAroundBlock,  // The part of an inline box that holds a block. It is measured, but never painted.
    kAtomic,       // An atomic inline: the child fragment with index `start`.
    kBlock,        // Likewise, a block between two lines.
  };

  Type type = Type::kText;
  bool rtl = false;
  bool is_truncated = false;  // Its rectangle is wider than the text that is left.
  // An inline box that is split over lines has its border and padding only at its two ends.
  bool has_left_edge = false;
  bool has_right_edge = false;
  float expansion = 0;  // What justification adds at each gap.
  Box* box = nullptr;
  LayoutRect rect = {};  // For text, from the font's ascent to its descent.
  uint32_t start = 0;
  uint32_t end = 0;
};

// Along one axis, which point of a margin box belongs at its static position.
struct StaticAnchor {
  uint8_t halves = 0;    // 0 is its left or top, and 2 its right or bottom.
  bool is_safe = false;  // If it does not fit so, it goes to the start.
};

// An absolutely positioned box on its way up to its containing block.
struct PendingOutOfFlow {
  Box* box = nullptr;
  Box* below = nullptr;  // The highest box, so far, that is known not to contain it.
  Offset static_position;
  std::array<StaticAnchor, 2> anchors = {};  // By Axis.
  std::optional<LayoutRect> grid_area = {};  // It takes the place of the padding box of the grid that contains it.
};

// A stretch of one line of a table's collapsed borders, or a rule between columns.
// Its colour is that of one side of `source`.
struct CollapsedBorder {
  using Side = css::Side;

  LayoutRect rect;
  const Box* source = nullptr;
  Side side = Side::kTop;
  css::BorderStyle style = css::BorderStyle::kNone;
  std::optional<Color> color = {};  // A rule has its own.
};

// The result of laying out a box in a constraint space. It never changes once built, and does not know its own
// position, so it is reused wherever the box moves. Coordinates start at the corner of its border box, and are in
// the axes of its space.
struct Fragment : RefCounted<Fragment> {
  LayoutRect BorderBox() const { return {0, 0, width, height}; }
  LayoutRect PaddingBox() const { return BorderBox().Inset(border); }
  LayoutRect ContentBox() const { return BorderBox().Inset(border + padding); }
  LayoutUnit MarginBoxWidth() const { return width + margin.Horizontal(); }
  LayoutUnit MarginBoxHeight() const { return height + margin.Vertical(); }
  LayoutUnit SizeAlong(Axis axis) const { return axis == kInlineAxis ? width : height; }
  LayoutUnit OuterSizeAlong(Axis axis) const { return SizeAlong(axis) + SumAlong(margin, axis); }
  // As its own algorithm made it.
  const Fragment& InOwnAxes() const { return turned_from ? *turned_from : *this; }

  Box* box = nullptr;
  ConstraintSpace space;
  // Both are null where all writing is horizontal. See turned_fragments.h.
  FragmentPtr on_screen;
  FragmentPtr turned_from;
  LayoutUnit width;
  LayoutUnit height;
  Edges margin;  // `auto` counts as 0.
  Edges border;  // With the gutter of its scroll bars, so that the padding box is all that shows of its content.
  Edges padding;

  // With the margins of descendants that collapse through its edges.
  MarginStrut margin_before;
  MarginStrut margin_after;
  bool collapses_through = false;  // It is empty, so those two collapse with each other.
  // Whether its inside would be laid out differently if only its height were different.
  bool depends_on_height = false;
  LayoutUnit content_height;  // What `height` would be if it were `auto` and unlimited.
  std::optional<LayoutUnit> first_baseline;
  std::optional<LayoutUnit> last_baseline;
  // What an inline block stands on: its last line, but not one in a table, and the first in a flex or grid container.
  std::optional<LayoutUnit> line_baseline;
  // Under a line clamp: how many of the lines it has used up, and where the last one that shows ends, if that is in it.
  uint16_t clamped_lines = 0;
  std::optional<LayoutUnit> clamp_bottom;

  // These three are known only in the axes of the screen.
  // Around its padding box and its content. https://drafts.csswg.org/css-overflow-3/#scrollable
  LayoutRect scrollable_overflow;
  // What it adds to its parent's scrollable overflow: clipped and transformed.
  LayoutRect outer_overflow;
  // All that painting it can touch, but for the layers inside it.
  LayoutRect ink_overflow;

  std::vector<ChildFragment> children;
  css::SharedList<Exclusion> overhanging_floats;
  std::vector<PendingOutOfFlow> out_of_flow;
  std::vector<LineItem> items;
  std::shared_ptr<const std::u16string> text;  // What the items point into.

  // A table's captions and a fieldset's legend lie outside the box that their border is drawn around.
  Edges decoration_inset;
  css::SharedList<CollapsedBorder> collapsed_borders;
  std::vector<MinMax> lines;                // In columns: the top and bottom of each.
  css::SharedList<css::UsedTracks> tracks;  // A grid's columns and rows.
};

}  // namespace bulkhead::layout
