#include "renderer_process/layout/float_context.h"

#include <algorithm>
#include <utility>

namespace bulkhead::layout {

FloatContext::FloatContext(std::span<const Exclusion> intruding) : intruding_count_(intruding.size()) {
  for (const Exclusion& exclusion : intruding) Add(exclusion);
}

void FloatContext::Add(const Exclusion& exclusion) {
  LayoutUnit& side_bottom = exclusion.is_left ? left_bottom_ : right_bottom_;
  side_bottom = std::max(side_bottom, exclusion.bottom);
  floats_.push_back(exclusion);
  lowest_bottoms_.push_back(std::max(left_bottom_, right_bottom_));
}

size_t FloatContext::FirstReachingBelow(LayoutUnit y) const {
  return std::ranges::upper_bound(lowest_bottoms_, y) - lowest_bottoms_.begin();
}

Band FloatContext::BandAt(LayoutUnit top, LayoutUnit height, LayoutUnit left, LayoutUnit right) const {
  Band band{left, right};
  if (floats_.empty()) return band;
  const LayoutUnit bottom = top + std::max(height, LayoutUnit::Epsilon());
  for (const Exclusion& exclusion : std::span(floats_).subspan(FirstReachingBelow(top))) {
    if (exclusion.top >= bottom) break;
    const bool intrudes = exclusion.is_left ? exclusion.edge > left : exclusion.edge < right;
    if (!intrudes || exclusion.bottom <= std::max(top, exclusion.top)) continue;
    if (exclusion.is_left) {
      band.left = std::max(band.left, exclusion.edge);
    } else {
      band.right = std::min(band.right, exclusion.edge);
    }
    band.widens_at = std::min(band.widens_at.value_or(LayoutUnit::Max()), exclusion.bottom);
  }
  return band;
}

Offset FloatContext::FindPlace(LayoutUnit width, bool is_left, LayoutUnit top, LayoutUnit left,
                               LayoutUnit right) const {
  if (!floats_.empty()) top = std::max(top, floats_.back().top);
  Band band = BandAt(top, 0, left, right);
  while (band.widens_at && band.Width() < width) {
    top = *band.widens_at;
    band = BandAt(top, 0, left, right);
  }
  return {is_left ? band.left : band.right - width, top};
}

LayoutUnit FloatContext::ClearanceEdge(css::Clear clear) const {
  switch (clear) {
    case css::Clear::kLeft: return left_bottom_;
    case css::Clear::kRight: return right_bottom_;
    case css::Clear::kBoth: return std::max(left_bottom_, right_bottom_);
    default: return -LayoutUnit::Max();
  }
}

css::SharedList<Exclusion> FloatContext::Below(Offset origin) const {
  std::vector<Exclusion> below;
  for (const Exclusion& exclusion : std::span(floats_).subspan(FirstReachingBelow(origin.y))) {
    if (exclusion.bottom > origin.y) below.push_back(exclusion.Moved(Offset() - origin));
  }
  return css::SharedList(std::move(below));
}

css::SharedList<Exclusion> FloatContext::Overhanging(LayoutUnit bottom) const {
  std::vector<Exclusion> overhanging;
  for (const Exclusion& exclusion : std::span(floats_).subspan(intruding_count_)) {
    if (exclusion.bottom > bottom) overhanging.push_back(exclusion);
  }
  return css::SharedList(std::move(overhanging));
}

}  // namespace bulkhead::layout
