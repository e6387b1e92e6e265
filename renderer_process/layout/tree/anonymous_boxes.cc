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
      if (child.LivesOnLines() || (!parent.GetNode() && child.IsInlineLevel())) return Display::kBlock;
      break;
    default: break;
  }
  const bool is_table_part = BelongsInTable(child) || child.Kind() == BoxKind::kTableRow || child.IsTableCell();
  return unless(!is_table_part, parent.Kind() == BoxKind::kInline ? Display::kInlineTable : Display::kTable);
}

// A base and its annotation share an atomic inline, in which the annotation stands on top and is centred.
// https://drafts.csswg.org/css-ruby-1/#ruby-layout
Box& OpenRubyColumn(Box& ruby) {
  Box* last = ruby.LastChild();
  if (IsAnonymousWrapper(last) && last->LastChild()->Style().original_display != Display::kRubyText) return *last;
  const auto style = MakeRef<css::ComputedStyle>(*css::AnonymousStyle(ruby.Style(), Display::kInlineFlex));
  style->flex_direction = css::FlexDirection::kColumnReverse;
  style->align_items = {css::Alignment::kCenter};
  style->line_height = {};  // So that the annotation can use the leading of the line.
  return ruby.Append(std::make_unique<Box>(BoxKind::kFlex, nullptr, style, ruby.Mode()));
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
  const bool is_in_ruby =
      parent.LivesOnLines() && parent.IsPrincipal() && parent.Style().original_display == Display::kRuby;
  if (is_in_ruby) return AppendWrapped(OpenRubyColumn(parent), std::move(child));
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
