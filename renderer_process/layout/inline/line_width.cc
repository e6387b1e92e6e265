#include "renderer_process/layout/inline/line_width.h"

#include "renderer_process/dom/document.h"
#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/style_font.h"

namespace bulkhead::layout {

LayoutUnit EdgeWidth(const InlineItem& item, LayoutUnit percent_inline_size) {
  if (!item.box->HasEdges()) return 0;
  const BoxEdges edges = ResolveEdges(*item.box, percent_inline_size);
  const Edges total = edges.margin + edges.Insets();
  return (item.type == InlineItem::Type::kOpen) == item.box->IsRtl() ? total.right : total.left;
}

bool IsVisibleEdge(const Box& box, LayoutUnit edge_width) {
  if (edge_width == 0) return false;
  return box.Mode() == dom::QuirksMode::kNoQuirks || ResolveEdges(box, edge_width).Insets().Horizontal() != 0;
}

LayoutUnit TabWidth(const InlineItem& tab, const Box& container, LayoutUnit position) {
  const css::TabSize& size = tab.box->Style().tab_size;
  const float space = FontOf(container.Style()).SpaceWidth();
  const float interval = size.is_px ? size.value : size.value * space;
  if (interval <= 0) return 0;
  const float distance = interval - std::fmod(position.ToFloat(), interval);
  return LayoutUnit::Ceil(distance < space / 2 ? distance + interval : distance);
}

}  // namespace bulkhead::layout
