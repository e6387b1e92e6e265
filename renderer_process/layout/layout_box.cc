#include "renderer_process/layout/layout_box.h"

#include <utility>

#include "renderer_process/layout/block_layout.h"
#include "renderer_process/layout/flex/flex_layout.h"
#include "renderer_process/layout/grid/grid_layout.h"
#include "renderer_process/layout/replaced_layout.h"
#include "renderer_process/layout/table/table_layout.h"
#include "renderer_process/layout/turned_fragments.h"

namespace bulkhead::layout {
namespace {

FragmentPtr RunAlgorithm(Box& box, const ConstraintSpace& space) {
  switch (box.Kind()) {
    case BoxKind::kFlex: return LayoutFlex(box, space);
    case BoxKind::kGrid: return LayoutGrid(box, space);
    case BoxKind::kReplaced: return LayoutReplaced(box, space);
    case BoxKind::kTable: return LayoutTable(box, space);
    default: return LayoutBlock(box, space);
  }
}

}  // namespace

FragmentPtr LayoutBox(Box& box, const ConstraintSpace& space) {
  if (box.IsTurnedFrom(space.writing_mode)) return OutsideOf(LayoutBox(box, InOwnAxes(box, space)), space);
  auto& [newer, older] = box.cache.fragments;
  if (newer && newer->space == space) return newer;
  if (older && older->space == space) {
    std::swap(newer, older);
    return newer;
  }
  FragmentPtr fragment = RunAlgorithm(box, space);
  // Two are worth their memory only where one was for measuring.
  if (box.IsTableCell() || box.IsFlexItem() || space.edge_basis) older = std::move(newer);
  return newer = std::move(fragment);
}

}  // namespace bulkhead::layout
