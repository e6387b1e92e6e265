#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "renderer_process/css/style/shared_list.h"
#include "renderer_process/layout/layout_unit.h"

namespace bulkhead::layout {

// The room that a float takes from lines: everything on its side of `edge`, between `top` and `bottom`.
struct Exclusion {
  bool operator==(const Exclusion&) const = default;
  Exclusion Moved(Offset by) const { return {edge + by.x, top + by.y, bottom + by.y, is_left}; }

  LayoutUnit edge;
  LayoutUnit top;
  LayoutUnit bottom;
  bool is_left = true;
};

// All that a box's layout may know of its surroundings. Equal spaces give equal fragments, which makes caching sound.
struct ConstraintSpace {
  bool operator==(const ConstraintSpace&) const = default;

  // For the margin box.
  LayoutUnit available_inline_size = 0;
  // What percentages refer to. The block size is absent where it depends on content.
  LayoutUnit percent_inline_size = 0;
  std::optional<LayoutUnit> percent_block_size = {};
  // Border-box sizes that the parent's algorithm has decided, in place of the box's own.
  std::optional<LayoutUnit> fixed_inline_size = {};
  std::optional<LayoutUnit> fixed_block_size = {};
  // Children may not resolve percentages against `fixed_block_size`.
  bool fixed_block_size_is_indefinite = false;
  // `width: auto` fits the content instead of filling the space.
  bool shrink_to_fit = false;
  // How many of the boxes around it are being tried at several widths, to fit them between floats.
  uint8_t trial_depth = 0;
  // Its fragment must list its lines, since it may be cut into columns.
  bool is_in_columns = false;
  // How many more lines the block around it shows, or 0 if there is no limit.
  uint16_t lines_until_clamp = 0;
  // For a table cell: how far its content moves down to meet its row's baseline.
  LayoutUnit baseline_shift = 0;
  // The floats that reach into the box, measured from its border box's corner, in the order of their tops.
  std::vector<Exclusion> floats = {};
  // For a subgrid: the start and end of each of its columns, and of its rows, from the corner of its margin box.
  std::array<css::SharedList<LayoutUnit>, 2> subgrid_edges = {};
};

}  // namespace bulkhead::layout
