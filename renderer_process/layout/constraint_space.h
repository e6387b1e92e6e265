#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "renderer_process/css/style/grid_values.h"
#include "renderer_process/css/style/shared_list.h"
#include "renderer_process/css/style/writing_mode.h"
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

// What a subgrid takes from its parent along one axis. There are no tracks along an axis that it does not share.
struct InheritedTracks {
  bool operator==(const InheritedTracks&) const = default;

  std::vector<MinMax> tracks = {};  // From the start of its margin box, in the order of its own lines.
  std::vector<css::GridLineName> names = {};
  bool are_sized = false;  // Until then only their number counts.
};

// All that a box's layout may know of its surroundings. Equal spaces give equal fragments, which makes caching sound.
struct ConstraintSpace {
  bool operator==(const ConstraintSpace&) const = default;

  // For the margin box.
  LayoutUnit available_inline_size = 0;
  // What percentages refer to. The block size is absent where it depends on content.
  LayoutUnit percent_inline_size = 0;
  std::optional<LayoutUnit> percent_block_size = {};
  // Where it differs from what percentages refer to.
  std::optional<LayoutUnit> available_block_size = {};
  // What the percentages of margins and padding refer to, where that is not `percent_inline_size`.
  std::optional<LayoutUnit> edge_basis = {};
  // Border-box sizes that the parent's algorithm has decided, in place of the box's own.
  std::optional<LayoutUnit> fixed_inline_size = {};
  std::optional<LayoutUnit> fixed_block_size = {};
  // Whose axes all this is in, and the fragment will be. See flow_axes.h.
  css::WritingMode writing_mode = css::WritingMode::kHorizontalTb;
  // The parent's inline size is not known yet, as it is being worked out from its content.
  bool is_measuring = false;
  // Children may not resolve percentages against the size along the box's own block axis.
  bool block_size_is_indefinite = false;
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
  css::SharedList<Exclusion> floats = {};
  // For a subgrid: its own columns, and its own rows.
  css::SharedList<InheritedTracks> subgrid = {};
};

}  // namespace bulkhead::layout
