#include "renderer_process/layout/layout_box.h"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "renderer_process/layout/block_layout.h"
#include "renderer_process/layout/flex/flex_layout.h"
#include "renderer_process/layout/grid/grid_layout.h"
#include "renderer_process/layout/replaced_layout.h"
#include "renderer_process/layout/table/table_layout.h"
#include "renderer_process/layout/tree/box_tree.h"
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

FragmentPtr TakeSpareFragment(LayoutCache& cache, const ConstraintSpace& space) {
  if (!cache.spare_fragments) return nullptr;
  std::vector<FragmentPtr>& spare = *cache.spare_fragments;
  const auto found = std::ranges::find_if(spare, [&](const FragmentPtr& fragment) { return fragment->space == space; });
  if (found == spare.end()) return nullptr;
  FragmentPtr fragment = std::move(*found);
  spare.erase(found);
  return fragment;
}

void KeepSpareFragment(LayoutCache& cache, FragmentPtr fragment) {
  // Each container around it may bring a few sizes.
  constexpr size_t kMaxSpareFragments = 4 * kMaxBoxDepth;
  if (!cache.spare_fragments || cache.spare_fragments->size() == kMaxSpareFragments)
    cache.spare_fragments = std::make_unique<std::vector<FragmentPtr>>();
  cache.spare_fragments->push_back(std::move(fragment));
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
  // More than one is worth its memory only where one was for measuring.
  if (!box.IsTableCell() && !box.IsFlexItem() && !space.edge_basis) return newer = RunAlgorithm(box, space);

  FragmentPtr fragment = TakeSpareFragment(box.cache, space);
  if (!fragment) fragment = RunAlgorithm(box, space);
  if (fragment == newer || fragment == older) return fragment;
  if (box.cache.new_fragments < 2) {
    ++box.cache.new_fragments;
  } else {
    KeepSpareFragment(box.cache, older);
  }
  older = std::move(newer);
  return newer = std::move(fragment);
}

}  // namespace bulkhead::layout
