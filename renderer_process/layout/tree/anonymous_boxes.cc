#include "renderer_process/layout/tree/anonymous_boxes.h"

#include <optional>
#include <utility>

namespace bulkhead::layout {
namespace {

using css::Display;

bool BelongsInTable(const Box& box) {
  return box.Kind() == BoxKind::kTableSection || box.Kind() == BoxKind::kTableColumn || box.IsTableCaption();
}

bool IsAnonymousWrapper(const Box* box) {
  return box && !box->GetNode() && box->Kind() != BoxKind::kText && !box->HasContainment();
}

std::optional<Display> WrapperFor(const Box& parent, const Box& child) {
  const auto unless = [](bool fits, Display wrapper) { return fits ? std::nullopt : std::optional(wrapper); };
  switch (parent.Kind()) {
    case BoxKind::kTable: return unless(BelongsInTable(child), Display::kTableRowGroup);
    case BoxKind::kTableSection: return unless(child.Kind() == BoxKind::kTableRow, Display::kTableRow);
    case BoxKind::kTableRow: return unless(child.IsTableCell(), Display::kTableCell);
    case BoxKind::kTableColumn: return std::nullopt;
    case BoxKind::kFlex:
    case BoxKind::kGrid:
      if (child.LivesOnLines()) return Display::kBlock;
      break;
    default: break;
  }
  const bool is_table_part = BelongsInTable(child) || child.Kind() == BoxKind::kTableRow || child.IsTableCell();
  return unless(!is_table_part, parent.Kind() == BoxKind::kInline ? Display::kInlineTable : Display::kTable);
}

}  // namespace

BoxKind KindOfDisplay(Display display) {
  switch (display) {
    case Display::kInline:
    case Display::kContents: return BoxKind::kInline;
    case Display::kFlex:
    case Display::kInlineFlex: return BoxKind::kFlex;
    case Display::kGrid:
    case Display::kInlineGrid: return BoxKind::kGrid;
    case Display::kTable:
    case Display::kInlineTable: return BoxKind::kTable;
    case Display::kTableRowGroup:
    case Display::kTableHeaderGroup:
    case Display::kTableFooterGroup: return BoxKind::kTableSection;
    case Display::kTableRow: return BoxKind::kTableRow;
    case Display::kTableColumn:
    case Display::kTableColumnGroup: return BoxKind::kTableColumn;
    default: return BoxKind::kBlock;
  }
}

Box& AppendWrapped(Box& parent, std::unique_ptr<Box> child) {
  const std::optional<Display> display = WrapperFor(parent, *child);
  if (!display) return parent.Append(std::move(child));
  Box* wrapper = parent.LastChild();
  if (!IsAnonymousWrapper(wrapper) || wrapper->Style().display != *display) {
    wrapper = &parent.Append(std::make_unique<Box>(KindOfDisplay(*display), nullptr,
                                                   css::AnonymousStyle(parent.Style(), *display), child->Mode()));
  }
  return AppendWrapped(*wrapper, std::move(child));
}

bool ShowsBlankText(const Box& parent, const css::ComputedStyle& style) {
  const Box* last = parent.LastChild();
  if (parent.Kind() != BoxKind::kBlock && parent.Kind() != BoxKind::kInline) {
    return IsAnonymousWrapper(last) && ShowsBlankText(*last, style);
  }
  // Between the parts of an anonymous table, it would split that table in two.
  if (IsAnonymousWrapper(last) && last->Kind() == BoxKind::kTable) return false;
  if (style.PreservesNewlines() || parent.Kind() == BoxKind::kInline) return true;
  if (!last || last->Kind() == BoxKind::kLineBreak) return false;
  return last->IsInlineLevel() || ((last->IsFloating() || last->IsOutOfFlow()) && parent.HasInlineChildren());
}

}  // namespace bulkhead::layout
