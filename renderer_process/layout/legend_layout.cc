#include "renderer_process/layout/legend_layout.h"

#include "renderer_process/layout/layout_box.h"

namespace bulkhead::layout {

LayoutUnit PlaceLegend(FragmentBuilder& builder) {
  if (builder.GetBox().Role() != BoxRole::kFieldset) return 0;
  for (Box& child : ChildrenOf(builder.GetBox())) {
    if (child.Role() != BoxRole::kLegend) continue;
    FragmentPtr legend = LayoutBox(child, builder.ChildSpace());
    const Edges insets = builder.GetEdges().Insets();
    const LayoutUnit overhang = (legend->height - builder->border.top) / 2;
    const LayoutUnit x = builder.GetBox().IsRtl() ? builder->width - insets.right - legend->margin.right - legend->width
                                                  : insets.left + legend->margin.left;
    const LayoutUnit bottom = legend->height + legend->margin.bottom;
    builder->decoration_inset.top = overhang.NonNegative();
    builder.AddChild(std::move(legend), {x, (-overhang).NonNegative()});
    return (bottom - builder->border.top).NonNegative();
  }
  return 0;
}

}  // namespace bulkhead::layout
