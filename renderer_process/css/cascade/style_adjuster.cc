#include "renderer_process/css/cascade/style_adjuster.h"

#include <vector>

namespace bulkhead::css {
namespace {

// https://drafts.csswg.org/css-display-3/#blockify
Display Blockified(Display display) {
  if (display == Display::kInlineFlex) return Display::kFlex;
  if (display == Display::kInlineGrid) return Display::kGrid;
  if (display == Display::kInlineTable) return Display::kTable;
  const bool is_table_part = display >= Display::kTableRowGroup && display <= Display::kTableCaption;
  return is_table_part || display == Display::kInline || display == Display::kInlineBlock ? Display::kBlock : display;
}

// https://drafts.csswg.org/css2/#dis-pos-flo
// https://drafts.csswg.org/css-overflow-4/#webkit-line-clamp
void AdjustLegacyBox(ComputedStyle& style) {
  const bool is_inline = style.display == Display::kWebkitInlineBox;
  if (style.ClampsLines()) {
    style.display = is_inline ? Display::kInlineBlock : Display::kFlowRoot;
    return;
  }
  style.display = is_inline ? Display::kInlineFlex : Display::kFlex;
  style.flex_direction = style.box_orient == BoxOrient::kVertical ? FlexDirection::kColumn : FlexDirection::kRow;
  style.flex_wrap = FlexWrap::kNowrap;
}

void AdjustDisplay(ComputedStyle& style, const ComputedStyle* parent) {
  style.original_display = style.display;
  if (style.display >= Display::kWebkitBox) AdjustLegacyBox(style);
  if (style.display == Display::kRuby) style.display = Display::kInline;
  if (style.display == Display::kRubyText)
    style.display = parent && parent->original_display == Display::kRuby ? Display::kBlock : Display::kInline;
  if (style.display == Display::kContents && !parent) style.display = Display::kBlock;
  if (style.IsAbsolutelyPositioned()) style.floating = Float::kNone;
  const bool is_item = parent && parent->blockifies_children;
  if (!parent || is_item || style.IsFloating() || style.IsAbsolutelyPositioned())
    style.display = Blockified(style.display);
  style.blockifies_children =
      style.IsFlexContainer() || style.IsGridContainer() || (style.display == Display::kContents && is_item);

  // <center> centres a table, but not the text in it.
  const bool is_table = style.display == Display::kTable || style.display == Display::kInlineTable;
  if (is_table && style.text_align >= TextAlign::kWebkitLeft) style.text_align = TextAlign::kStart;
}

// Lines cannot turn inside an inline box, nor a row inside its table.
// https://drafts.csswg.org/css-writing-modes-4/#block-flow
void AdjustForWritingMode(ComputedStyle& style, const ComputedStyle& parent) {
  if (style.writing_mode == parent.writing_mode) return;
  if (style.display == Display::kInline) style.display = Display::kInlineBlock;
  if (style.display >= Display::kTableRowGroup && style.display <= Display::kTableColumn)
    style.writing_mode = parent.writing_mode;
}

// https://drafts.csswg.org/css-align-3/#valdef-justify-items-legacy
void InheritLegacyAlignment(ComputedStyle& style, const ComputedStyle& parent) {
  if (style.justify_items != InitialStyle().justify_items || !parent.justify_items.is_legacy) return;
  style.inherits_explicitly |= style.justify_items != parent.justify_items;
  style.justify_items = parent.justify_items;
}

// A box that scrolls on one axis cannot spill on the other. https://drafts.csswg.org/css-overflow-3/#overflow-control
void AdjustOverflow(Overflow& axis, Overflow other) {
  if (other == Overflow::kVisible || other == Overflow::kClip) return;
  if (axis == Overflow::kVisible) axis = Overflow::kAuto;
  if (axis == Overflow::kClip) axis = Overflow::kHidden;
}

void AdjustLineWidth(float& width, BorderStyle style) {
  if (style == BorderStyle::kNone || style == BorderStyle::kHidden) width = 0;
}

// https://drafts.csswg.org/css-text-decor-3/#line-decoration
void PropagateDecorations(ComputedStyle& style) {
  SharedList<AppliedTextDecoration>& applied = style.applied_text_decorations;
  const bool is_atomic_inline = style.IsInlineLevel() && style.display != Display::kInline;
  if (is_atomic_inline || style.IsFloating() || style.IsAbsolutelyPositioned()) applied = {};
  if (!style.text_decoration_line.Any() || style.display == Display::kContents) return;

  const AppliedTextDecoration own = {style.text_decoration_line, style.text_decoration_style,
                                     style.Resolve(style.text_decoration_color), style.text_decoration_thickness};
  // Drawing one twice changes nothing, and a thousand unclosed <u> tags should not make a list of a thousand.
  std::vector<AppliedTextDecoration> list(applied.begin(), applied.end());
  std::erase(list, own);
  list.push_back(own);
  applied = SharedList<AppliedTextDecoration>(std::move(list));
}

}  // namespace

void AdjustStyle(ComputedStyle& style, const ComputedStyle* parent) {
  AdjustDisplay(style, parent);
  if (parent) {
    AdjustForWritingMode(style, *parent);
    InheritLegacyAlignment(style, *parent);
  }
  AdjustOverflow(style.overflow_x, style.overflow_y);
  AdjustOverflow(style.overflow_y, style.overflow_x);
  AdjustLineWidth(style.border_width.top, style.border_style.top);
  AdjustLineWidth(style.border_width.right, style.border_style.right);
  AdjustLineWidth(style.border_width.bottom, style.border_style.bottom);
  AdjustLineWidth(style.border_width.left, style.border_style.left);
  AdjustLineWidth(style.outline_width, style.outline_style);
  AdjustLineWidth(style.column_rule_width, style.column_rule_style);
  PropagateDecorations(style);
}

}  // namespace bulkhead::css
