#include "renderer_process/layout/grid/grid_baselines.h"

#include <algorithm>

namespace bulkhead::layout {

// https://drafts.csswg.org/css-grid-2/#row-align
bool GridBaselines::TakesPart(const GridItem& item) const {
  const Box& container = grid_.Container();
  if (!SelfAlignmentOf(*item.box, container, axis_).IsBaseline() || grid_.IsSubgridAlong(*item.box, axis_))
    return false;
  const AxisStyle style(item.box->Style(), container.GetWritingMode(), axis_);
  if (style.AutoMargins() > 0) return false;
  // Its size may not depend on a track that depends on its baseline.
  const bool is_relative = style.Size().HasPercent() || style.Min().HasPercent() || style.Max().HasPercent();
  return !is_relative ||
         std::ranges::all_of(grid_.Tracks(axis_).subspan(item.area[axis_].start, item.area[axis_].Size()),
                             &GridTrack::IsFixed);
}

ItemBaseline GridBaselines::BaselineOf(const GridItem& item, const Fragment& fragment) const {
  const bool is_last = SelfAlignmentOf(*item.box, grid_.Container(), axis_) == css::Alignment::kLastBaseline;
  return ItemBaseline::Of(fragment, grid_.Container(), axis_, is_last);
}

GridBaselines::Group GridBaselines::GroupOf(const GridItem& item, const ItemBaseline& baseline) const {
  const bool is_at_end = baseline.is_high != RunsBackwards(grid_.Container(), axis_);
  return {is_at_end ? item.area[axis_].end - 1 : item.area[axis_].start, is_at_end};
}

void GridBaselines::Add(const GridItem& item, const Fragment& fragment) {
  const ItemBaseline baseline = BaselineOf(item, fragment);
  LayoutUnit& ascent = ascents_.try_emplace(GroupOf(item, baseline), baseline.Ascent()).first->second;
  ascent = std::max(ascent, baseline.Ascent());
}

LayoutUnit GridBaselines::ShiftOf(const GridItem& item, const ItemBaseline& baseline) const {
  return ascents_.at(GroupOf(item, baseline)) - baseline.Ascent();
}

}  // namespace bulkhead::layout
