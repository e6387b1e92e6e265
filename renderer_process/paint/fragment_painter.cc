#include "renderer_process/paint/fragment_painter.h"

#include <algorithm>
#include <span>

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/overflow.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/paint/border_image_painter.h"
#include "renderer_process/paint/border_painter.h"
#include "renderer_process/paint/replaced_painter.h"
#include "renderer_process/paint/scrollbar_painter.h"
#include "renderer_process/paint/text_painter.h"

namespace bulkhead::paint {
namespace {

using layout::Box;
using layout::BoxKind;
using layout::Fragment;
using layout::LineItem;
using layout::Offset;

bool IsVisible(const Box& box) { return box.Style().visibility == css::Visibility::kVisible; }

// https://drafts.csswg.org/css-color-adjust-1/#print-color-adjust
bool ShowsBackground(const css::ComputedStyle& style, const PaintOptions& options) {
  return !options.omits_backgrounds || style.print_color_adjust == css::PrintColorAdjust::kExact;
}

bool IsInside(const Box& box, const Box& inline_box) {
  const Box* parent = box.Parent();
  while (parent != &inline_box && parent->Kind() == BoxKind::kInline) parent = parent->Parent();
  return parent == &inline_box;
}

// https://drafts.csswg.org/css2/#empty-cells
bool IsHiddenEmptyCell(const Box& box) {
  return box.IsTableCell() && !box.FirstChild() && box.Style().empty_cells == css::EmptyCells::kHide &&
         !box.CollapsedBorders();
}

bool ClipsBackgroundToText(const css::ComputedStyle& style) {
  return std::ranges::contains(style.background_clip, css::BackgroundBox::kText);
}

// The text in `fragment` and its descendants, or with `within` only what that inline box holds.
// https://drafts.csswg.org/css-backgrounds-4/#valdef-background-clip-text
void RecordTextShapes(Recorder& recorder, const Fragment& fragment, Offset origin, const Box* within) {
  for (const LineItem& item : fragment.items) {
    const bool is_text = item.type <= LineItem::Type::kEllipsis && (!within || IsInside(*item.box, *within));
    if (is_text && recorder.Touches(layout::InkOf(item, fragment).Moved(origin).ToFloat())) {
      PaintTextShape(recorder, fragment, item, origin);
    }
  }
  for (const auto& [child, offset] : fragment.children) {
    if (!within || IsInside(*child->box, *within)) RecordTextShapes(recorder, *child, origin + offset, nullptr);
  }
}

Shared<DisplayList> TextShapesIn(const RectF& area, const Fragment& fragment, Offset origin, const Box* within) {
  Recorder recorder(area);
  RecordTextShapes(recorder, fragment, origin, within);
  return Shared(recorder.Finish());
}

// The inline box as it would be on one unbroken line, placed so that `item` is its own slice of that.
layout::LayoutRect UnbrokenRectOf(const Fragment& container, const LineItem& item) {
  const layout::Turn to_line(layout::kScreenAxes, container.space.writing_mode);
  const layout::Placement& placement = item.box->placement;
  layout::LayoutRect whole = to_line(item.rect);
  for (const LineItem& part : std::span(container.items).first(placement.end_item).subspan(placement.first_item)) {
    if (part.box != item.box || part.type != LineItem::Type::kInlineBox || &part == &item) continue;
    const layout::LayoutUnit length = to_line(part.rect).width;
    whole.width += length;
    if ((&part < &item) != item.box->IsRtl()) whole.x -= length;
  }
  return layout::Turn(container.space.writing_mode, layout::kScreenAxes)(whole);
}

}  // namespace

Group ClipTo(const layout::OverflowClip& clip) {
  const RoundedRect padding_box =
      FragmentPainter::ShapeOf(*clip.fragment, clip.origin).Area(css::BackgroundBox::kPaddingBox);
  return ClipTo(padding_box.IsRounded() ? padding_box.Inset(WidthsOf(clip.fragment->box->GetScrollbars().gutter))
                                        : RoundedRect{Snap(clip.Rect())});
}

BoxShape FragmentPainter::ShapeOf(const Fragment& fragment, Offset origin) {
  const RectF rect = Snap(fragment.BorderBox().Inset(fragment.decoration_inset).Moved(origin));
  const Box& box = *fragment.box;
  // To backgrounds and borders, the gutter of the scroll bars is padding.
  const layout::Edges gutter = box.GetScrollbars().gutter;
  return {box.CollapsedBorders() ? RoundedRect{rect} : RoundedRect::OfBorderBox(rect, box.Style()),
          WidthsOf(fragment.border + layout::Edges{0, -gutter.right, -gutter.bottom, -gutter.left}),
          WidthsOf(fragment.padding + gutter)};
}

bool FragmentPainter::Shows(const Fragment& fragment, Offset origin) const {
  return recorder_.Touches(fragment.ink_overflow.Moved(origin).ToFloat());
}

void FragmentPainter::PaintShape(const css::ComputedStyle& style, const BoxShape& shape, bool has_background) {
  PaintBoxShadows(recorder_, style, shape, false);
  if (has_background && ShowsBackground(style, options_)) PaintBackground(recorder_, style, shape, shape, viewport_);
  PaintBoxShadows(recorder_, style, shape, true);
}

void FragmentPainter::PaintDecorations(const Fragment& fragment, Offset origin) {
  const Box& box = *fragment.box;
  const css::ComputedStyle& style = box.Style();
  const bool has_background = HasBackground(style) && &box != canvas_box_;
  if (!has_background && fragment.border == layout::Edges{} && !box.HasInkOutset()) return;
  if (!IsVisible(box) || IsHiddenEmptyCell(box)) return;

  BoxShape shape = ShapeOf(fragment, origin);
  if (ClipsBackgroundToText(style)) shape.text = TextShapesIn(shape.border_box.rect, fragment, origin, nullptr);
  if (!style.background_attachment.empty() && box.IsScrollContainer()) {
    const layout::LayoutRect range = layout::ScrollRange(fragment);
    const layout::LayoutRect port = fragment.PaddingBox().Moved(origin + range.Origin() + layout::ContentShift(box));
    shape.scrolled = Snap({port.x, port.y, port.width + range.width, port.height + range.height});
  }
  if (box.Kind() == BoxKind::kTableRow || box.Kind() == BoxKind::kTableSection) {
    return PaintBehindCells(box, shape, fragment, origin);
  }
  if (box.Kind() == BoxKind::kTableColumn) {
    const Box* table = &box;
    for (; table->Kind() == BoxKind::kTableColumn; table = table->placement.container)
      origin = origin - table->placement.offset;
    if (has_background) PaintBehindCells(box, shape, *table->placement.fragment, origin);
    return;
  }
  if (PaintNativeFrame(recorder_, box, shape)) return;
  PaintShape(style, shape, has_background);
  if (box.CollapsedBorders() || PaintBorderImage(recorder_, style, shape)) return;

  // A fieldset's border has a gap for its legend, which is always the first child.
  const layout::ChildFragment* first = fragment.children.empty() ? nullptr : &fragment.children.front();
  Group gap;
  if (first && first->fragment->box->Role() == layout::BoxRole::kLegend) {
    const RectF legend = Snap(first->fragment->BorderBox().Moved(origin + first->offset));
    gap = ClipTo(RoundedRect{shape.border_box.rect.Union(legend)}.RingAround({legend}));
  }
  const ScopedGroup clip(recorder_, std::move(gap));
  PaintBorder(recorder_, shape.border_box, shape.border, BorderSidesOf(style));
}

// The backgrounds of rows, columns and their groups do not show in the spacing.
// https://drafts.csswg.org/css2/#table-layers
void FragmentPainter::PaintBehindCells(const Box& part, const BoxShape& shape, const Fragment& fragment,
                                       Offset origin) {
  for (const auto& [child, offset] : fragment.children) {
    if (!Shows(*child, origin + offset)) continue;
    if (child->box->Kind() == BoxKind::kTableRow || child->box->Kind() == BoxKind::kTableSection) {
      PaintBehindCells(part, shape, *child, origin + offset);
    } else if (child->box->IsTableCell() && !IsHiddenEmptyCell(*child->box) &&
               ShowsBackground(part.Style(), options_)) {
      RectF cell = Snap(child->BorderBox().Moved(origin + offset));
      if (part.Kind() == BoxKind::kTableColumn) cell = cell.Intersection(shape.border_box.rect);
      if (!cell.IsEmpty()) PaintBackground(recorder_, part.Style(), shape, {{cell}}, viewport_);
    }
  }
}

void FragmentPainter::PaintContent(const Fragment& fragment, Offset origin) {
  for (const Phase phase : {Phase::kBlockBackgrounds, Phase::kFloats, Phase::kForeground})
    PaintPhase(fragment, origin, phase);
}

void FragmentPainter::PaintAtomically(const Fragment& fragment, Offset origin) {
  PaintDecorations(fragment, origin);
  PaintContent(fragment, origin);
}

void FragmentPainter::PaintInlineLayer(const Box& layer, Offset origin) {
  const Fragment& container = *layer.placement.container->placement.fragment;
  if (!recorder_.Touches(container.ink_overflow.Moved(origin - layout::ContentShift(*container.box)).ToFloat())) return;
  for (const Phase phase : {Phase::kBlockBackgrounds, Phase::kFloats, Phase::kForeground}) {
    PaintBoxesInInline(layer, origin, phase);
  }
  PaintLines(container, origin, &layer);
}

void FragmentPainter::PaintPhase(const Fragment& fragment, Offset origin, Phase phase) {
  const Box& box = *fragment.box;
  if (!fragment.children.empty() ||
      (phase == Phase::kForeground && (!fragment.items.empty() || selection_.HasCaretIn(box)))) {
    const ScopedGroup clip(recorder_, box.ClipsOverflow() ? ClipTo(layout::OverflowClip{&fragment, origin}) : Group());
    const Offset content = origin + layout::ContentShift(box);
    for (const auto& [child, offset] : fragment.children) {
      if (!Shows(*child, content + offset) || child->box->IsLayer() || layout::InlineLayerOf(*child->box)) continue;
      PaintChild(fragment, *child, content + offset, phase);
    }
    if (phase == Phase::kForeground) PaintLines(fragment, content, nullptr);
    if (phase == Phase::kForeground && selection_.HasCaretIn(box)) selection_.PaintCaret(recorder_, content);
  }
  if (!IsVisible(box)) return;
  if (phase == Phase::kBlockBackgrounds) PaintCollapsedBorders(recorder_, fragment, origin);
  if (phase != Phase::kForeground) return;
  if (box.Kind() == BoxKind::kReplaced || box.Role() == layout::BoxRole::kDropDown) {
    PaintReplacedContent(recorder_, fragment, origin, ShapeOf(fragment, origin), options_);
  }
  if (box.HasGutter() && !box.IsViewport()) {
    const ScopedGroup corners(recorder_, ClipTo(ShapeOf(fragment, origin).Area(css::BackgroundBox::kPaddingBox)));
    PaintScrollbars(recorder_, box, origin);
  }
  if (box.Style().resize != css::Resize::kNone && box.IsScrollContainer())
    PaintResizeGrip(recorder_, ShapeOf(fragment, origin));
  if (box.HasInkOutset() && box.Kind() != BoxKind::kTableColumn)
    PaintOutline(recorder_, ShapeOf(fragment, origin).border_box, box.Style());
}

// Atomic inlines are left to PaintLines().
void FragmentPainter::PaintChild(const Fragment& container, const Fragment& child, Offset origin, Phase phase) {
  const Box& box = *child.box;
  if (box.IsFlexItem()) {
    if (phase == Phase::kForeground) PaintAtomically(child, origin);
  } else if (box.IsFloating()) {
    if (phase == Phase::kFloats) PaintAtomically(child, origin);
  } else if (!box.IsInlineLevel()) {
    if (phase == Phase::kBlockBackgrounds) PaintDecorations(child, origin);
    // Between lines, its text is painted in turn with theirs.
    const bool is_line_item = container.text && !box.IsOutsideMarker() && box.Role() != layout::BoxRole::kLegend;
    if (phase != Phase::kForeground || !is_line_item) PaintPhase(child, origin, phase);
  }
}

void FragmentPainter::PaintBoxesInInline(const Box& inline_box, Offset origin, Phase phase) {
  for (const Box& child : layout::ChildrenOf(inline_box)) {
    const layout::Placement& placement = child.placement;
    if (child.IsLayer()) continue;
    if (child.LivesOnLines()) {
      PaintBoxesInInline(child, origin, phase);
    } else if (Shows(*placement.fragment, origin + placement.offset)) {
      PaintChild(*placement.container->placement.fragment, *placement.fragment, origin + placement.offset, phase);
    }
  }
}

void FragmentPainter::PaintLines(const Fragment& fragment, Offset origin, const Box* inline_layer) {
  for (size_t index = inline_layer ? inline_layer->placement.first_item : 0; index < fragment.items.size(); ++index) {
    const LineItem& item = fragment.items[index];
    const Box& box = *item.box;
    if (layout::InlineLayerOf(box) != inline_layer && item.type != LineItem::Type::kEllipsis) {
      if (inline_layer && index >= inline_layer->placement.end_item && !IsInside(box, *inline_layer)) break;
      continue;
    }
    if (item.type >= LineItem::Type::kAtomic) {
      const auto& [child, offset] = fragment.children[item.start];
      if (box.IsLayer() || !Shows(*child, origin + offset)) continue;
      box.IsInlineLevel() ? PaintAtomically(*child, origin + offset)
                          : PaintPhase(*child, origin + offset, Phase::kForeground);
      if (box.IsInlineLevel()) selection_.PaintHighlight(recorder_, item, origin);
      continue;
    }
    const layout::LayoutRect ink = layout::InkOf(item, fragment).Moved(origin);
    if (!recorder_.Touches(ink.ToFloat()) || !IsVisible(box)) continue;
    if (item.type == LineItem::Type::kInlineBox) {
      PaintInlineBox(fragment, item, origin);
    } else if (item.type <= LineItem::Type::kEllipsis) {
      if (item.type == LineItem::Type::kText) selection_.PaintHighlight(recorder_, item, origin);
      PaintText(recorder_, fragment, item, origin);
    }
  }
}

// Where a line break slices the box, it has no border and no corners.
// https://drafts.csswg.org/css-break-3/#valdef-box-decoration-break-slice
void FragmentPainter::PaintInlineBox(const Fragment& container, const LineItem& item, Offset origin) {
  const css::ComputedStyle& style = item.box->Style();
  const bool has_background = HasBackground(style) && item.box != canvas_box_;
  if (!has_background && !item.box->HasEdges() && !item.box->HasInkOutset()) return;
  const css::WritingMode mode = container.space.writing_mode;
  const layout::LayoutRect content = container.ContentBox();
  const layout::BoxEdges edges = layout::ResolveEdges(*item.box, css::IsVertical(mode) ? content.height : content.width,
                                                      css::WritingMode::kHorizontalTb);
  const auto shape_at = [&](const layout::LayoutRect& rect) {
    return BoxShape{RoundedRect::OfBorderBox(Snap(rect.Moved(origin)), style), WidthsOf(edges.border),
                    WidthsOf(edges.padding)};
  };
  BoxShape slice = shape_at(item.rect);
  const layout::LayoutUnit ink = layout::InkOutset(*item.box);
  layout::Edges reach = {ink, ink, ink, ink};
  const auto cut = [&](css::Side end_of_line) {
    const css::Side side = css::PhysicalSide(mode, end_of_line);
    const auto index = static_cast<size_t>(side);
    slice.border[index] = slice.padding[index] = 0;
    slice.border_box.radii[index] = slice.border_box.radii[(index + 1) % 4] = {};
    css::OnSide(reach, side) = 0;
  };
  if (!item.has_left_edge) cut(css::Side::kLeft);
  if (!item.has_right_edge) cut(css::Side::kRight);
  {
    // What is laid out across the whole box has to be drawn whole, and clipped.
    const bool is_whole =
        !(item.has_left_edge && item.has_right_edge) &&
        (!style.background_image.empty() || !style.box_shadow.empty() || !style.border_image_source.empty());
    const ScopedGroup clip(recorder_,
                           is_whole ? ClipTo(RoundedRect{Snap(item.rect.Outset(reach).Moved(origin))}) : Group());
    BoxShape shape = is_whole ? shape_at(UnbrokenRectOf(container, item)) : slice;
    if (ClipsBackgroundToText(style)) shape.text = TextShapesIn(slice.border_box.rect, container, origin, item.box);
    PaintShape(style, shape, has_background);
    if (!PaintBorderImage(recorder_, style, shape))
      PaintBorder(recorder_, shape.border_box, shape.border, BorderSidesOf(style));
  }
  PaintOutline(recorder_, slice.border_box, style);
}

}  // namespace bulkhead::paint
