#include "renderer_process/layout/overflow.h"

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/flex/flex_container.h"
#include "renderer_process/layout/style_font.h"

namespace bulkhead::layout {
namespace {

// A line can be scrolled to, even one that is blank. This is its extent, at the start of the content box.
LayoutRect ExtentOfLine(const LineItem& text, const Fragment& container) {
  const Turn to_flow(kScreenAxes, container.space.writing_mode);
  const LayoutRect rect = to_flow(text.rect);
  const LayoutUnit leading = (LineHeightOf(text.box->Style()) - rect.height).NonNegative();
  return Turn(container.space.writing_mode, kScreenAxes)(
      LayoutRect{to_flow(container.ContentBox()).x, rect.y, 0, rect.height + leading - (leading / 2).Floor()});
}

}  // namespace

// Glyphs may lean and reach out of their boxes.
LayoutRect InkOf(const LineItem& item, const Fragment& container) {
  const LayoutUnit across = css::IsVertical(container.space.writing_mode) ? item.rect.width : item.rect.height;
  return item.rect.Outset(across / 2 + InkOutset(*item.box));
}

void MeasureOverflow(Fragment& fragment, const std::optional<LayoutRect>& content_bounds) {
  const Box& box = *fragment.box;
  const bool scrolls = box.IsScrollContainer() || box.IsViewport();
  LayoutRect scrollable = fragment.PaddingBox();
  LayoutRect ink = fragment.BorderBox().Outset(InkOutset(box));
  const LayoutRect own_ink = ink;

  // A scroll container can be scrolled past its in-flow content by its padding.
  const auto add_in_flow = [&](const LayoutRect& rect) { scrollable.Extend(rect.Outset(fragment.padding)); };
  if (scrolls && content_bounds) add_in_flow(*content_bounds);
  for (const auto& [child, offset] : fragment.children) {
    ink.Extend(child->ink_overflow.Moved(offset));
    if (scrolls && !child->box->IsOutOfFlow() && !content_bounds)
      add_in_flow(child->BorderBox().Moved(offset).Outset(child->margin));
    const bool stays_in_view = box.IsViewport() && child->box->Style().position == css::Position::kFixed;
    if (!stays_in_view && !child->outer_overflow.IsEmpty()) scrollable.Extend(child->outer_overflow.Moved(offset));
  }
  for (const LineItem& item : fragment.items) {
    ink.Extend(InkOf(item, fragment));
    if (scrolls && item.type <= LineItem::Type::kLineBreak) add_in_flow(ExtentOfLine(item, fragment));
    if (item.rect.IsEmpty()) continue;
    scrolls&& item.type == LineItem::Type::kText ? add_in_flow(item.rect) : scrollable.Extend(item.rect);
  }
  fragment.scrollable_overflow = scrollable;

  fragment.outer_overflow = fragment.BorderBox();
  fragment.outer_overflow.Extend(scrollable);
  fragment.ink_overflow = ink;
  if (box.ClipsOverflow()) {
    fragment.outer_overflow = box.ApplyClip(fragment.outer_overflow, fragment.BorderBox());
    fragment.ink_overflow = box.ApplyClip(ink, own_ink);
  }
  if (box.HasTransform()) {
    const AffineTransform transform = TransformOf(fragment);
    fragment.outer_overflow = LayoutRect::Around(transform.Map(fragment.outer_overflow.ToFloat()));
  }
}

bool HasScrollOriginAt(const Box& box, css::Side side) {
  if (box.Kind() != BoxKind::kFlex) return box.StartsAt(side);
  const FlexAxes axes(box);
  const css::Side own = css::FlowSide(box.GetWritingMode(), side);
  return own == SideOf(axes.main, axes.main_is_flipped) || own == SideOf(axes.cross, axes.cross_is_flipped);
}

}  // namespace bulkhead::layout
