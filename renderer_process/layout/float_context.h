#pragma once

#include <optional>
#include <span>
#include <vector>

#include "renderer_process/css/style/keywords.h"
#include "renderer_process/layout/constraint_space.h"

namespace bulkhead::layout {

// The room that floats leave at some height.
struct Band {
  LayoutUnit Width() const { return right - left; }

  LayoutUnit left;
  LayoutUnit right;
  // The next height at which there may be more room. Absent if no float narrows the band.
  std::optional<LayoutUnit> widens_at = {};
};

// The floats that one block has to flow around, in its own coordinates. https://drafts.csswg.org/css2/#floats
class FloatContext {
 public:
  explicit FloatContext(std::span<const Exclusion> intruding);

  bool IsEmpty() const { return floats_.empty(); }
  void Add(const Exclusion& exclusion);

  // What is left of the span from `left` to `right`, all the way from `top` down by `height`.
  Band BandAt(LayoutUnit top, LayoutUnit height, LayoutUnit left, LayoutUnit right) const;

  // The corner of a new float's margin box: the highest place at or below `top`, and then the furthest to its side.
  // https://drafts.csswg.org/css2/#float-position
  Offset FindPlace(LayoutUnit width, bool is_left, LayoutUnit top, LayoutUnit left, LayoutUnit right) const;

  // The bottom of the floats that `clear` names. It is far above everything if there are none.
  LayoutUnit ClearanceEdge(css::Clear clear) const;

  // The floats that reach below `origin`, measured from there.
  css::SharedList<Exclusion> Below(Offset origin) const;
  // The floats that were added here and reach below `bottom`.
  css::SharedList<Exclusion> Overhanging(LayoutUnit bottom) const;

 private:
  size_t FirstReachingBelow(LayoutUnit y) const;

  // No float is higher than an earlier one, so these are sorted by their tops.
  std::vector<Exclusion> floats_;
  // For each, the lowest bottom up to and including it. Searches skip what has ended, so a long page stays linear.
  std::vector<LayoutUnit> lowest_bottoms_;
  size_t intruding_count_;
  LayoutUnit left_bottom_ = -LayoutUnit::Max();
  LayoutUnit right_bottom_ = -LayoutUnit::Max();
};

}  // namespace bulkhead::layout
