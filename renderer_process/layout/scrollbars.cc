#include "renderer_process/layout/scrollbars.h"

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/placement.h"

namespace bulkhead::layout {
namespace {

// Chromium's sizes.
constexpr int kScrollbarThickness = 15;
constexpr int kThinScrollbarThickness = 10;
constexpr double kButtonLengthInThicknesses = 18.0 / 15;
constexpr double kShortestThumbInThicknesses = 17.0 / 15;

const Box* BodyBoxOf(const Box& viewport) {
  const dom::Element* body = viewport.GetNode()->NodeDocument().Body();
  return body ? Box::Of(*body) : nullptr;
}

// Along x and along y. https://drafts.csswg.org/css-overflow-3/#overflow-propagation
std::pair<css::Overflow, css::Overflow> UsedOverflowOf(const Box& box) {
  if (box.IsViewport()) {
    const Box* body = BodyBoxOf(box);
    const css::ComputedStyle& source = (body && body->GivesOverflowToViewport() ? body : box.FirstChild())->Style();
    const auto used = [](css::Overflow own) { return own == css::Overflow::kVisible ? css::Overflow::kAuto : own; };
    return {used(source.overflow_x), used(source.overflow_y)};
  }
  const bool can_have = box.Kind() <= BoxKind::kGrid && box.IsScrollContainer() && !box.IsTableCell() &&
                        box.Role() != BoxRole::kTextField && box.Role() != BoxRole::kDropDown;
  if (!can_have) return {css::Overflow::kVisible, css::Overflow::kVisible};
  return {box.Style().overflow_x, box.Style().overflow_y};
}

LayoutUnit ThicknessOf(const ScrollbarStyle& style, bool is_vertical) {
  const css::ComputedStyle* custom = style.Part(css::PseudoElement::kScrollbar);
  switch (style.own->scrollbar_width) {
    case css::ScrollbarWidth::kNone: return 0;
    case css::ScrollbarWidth::kThin: return kThinScrollbarThickness;
    case css::ScrollbarWidth::kAuto: break;
  }
  if (!custom) return kScrollbarThickness;
  if (custom->display == css::Display::kNone) return 0;
  return ResolveIfDefinite(is_vertical ? custom->width : custom->height, {}).value_or(kScrollbarThickness).Floor();
}

// The viewport's bar stays on the right in any script.
bool HasBarOnLeft(const Box& box) { return box.IsRtl() && !box.IsViewport() && !css::IsVertical(box.GetWritingMode()); }

Scrollbars ChooseScrollbars(const Box& box, bool overflows_x, bool overflows_y) {
  if (box.IsViewport() && !box.FirstChild()) return {};
  const ScrollbarStyle style = ScrollbarStyle::Of(box);
  const bool reserves = style.own->scrollbar_gutter != css::ScrollbarGutter::kAuto;
  if (!style.own->shows_scrollbars && !reserves) return {};
  const auto [x, y] = UsedOverflowOf(box);
  const auto shows = [&](css::Overflow overflow, bool overflows, LayoutUnit thickness) {
    return style.own->shows_scrollbars && thickness > 0 &&
           (overflow == css::Overflow::kScroll || (overflow == css::Overflow::kAuto && overflows));
  };
  const LayoutUnit width = ThicknessOf(style, /*is_vertical=*/true);
  const LayoutUnit height = ThicknessOf(style, /*is_vertical=*/false);
  Scrollbars bars = {.horizontal = shows(x, overflows_x, height), .vertical = shows(y, overflows_y, width)};
  if (bars.horizontal) bars.gutter.bottom = height;
  if (bars.vertical || (reserves && y != css::Overflow::kVisible)) {
    const bool has_both = style.own->scrollbar_gutter == css::ScrollbarGutter::kStableBothEdges;
    if (has_both || HasBarOnLeft(box)) bars.gutter.left = width;
    if (has_both || !HasBarOnLeft(box)) bars.gutter.right = width;
  }
  return bars;
}

// The stretch of `bar` that starts so far along it.
LayoutRect PartOf(const Scrollbar& bar, LayoutUnit start, LayoutUnit length) {
  const LayoutRect& rect = bar.rect;
  return bar.is_vertical ? LayoutRect{rect.x, rect.y + start, rect.width, length}
                         : LayoutRect{rect.x + start, rect.y, length, rect.height};
}

Scrollbar MakeScrollbar(const Box& scroller, const LayoutRect& rect, bool is_vertical) {
  const Fragment& fragment = *scroller.placement.fragment;
  const LayoutRect range = ScrollRange(fragment);
  Scrollbar bar = {.is_vertical = is_vertical, .rect = rect, .range = is_vertical ? range.height : range.width};
  const ScrollbarStyle style = ScrollbarStyle::Of(scroller);
  const LayoutUnit thickness = is_vertical ? rect.width : rect.height;
  const LayoutUnit button =
      style.customized_by ? 0 : std::min(thickness.Scaled(kButtonLengthInThicknesses), bar.LengthOf(rect) / 2).Round();
  const LayoutUnit track = (bar.LengthOf(rect) - button * 2).NonNegative();
  bar.track = PartOf(bar, button, track);

  LayoutUnit shortest = thickness.Scaled(kShortestThumbInThicknesses).Round();
  if (const css::ComputedStyle* thumb = style.Part(css::PseudoElement::kScrollbarThumb))
    shortest = std::max(shortest, Resolve(is_vertical ? thumb->min_height : thumb->min_width, track));
  if (bar.range <= 0 || shortest > track) return bar;
  const double shown = bar.LengthOf(fragment.PaddingBox()).ToDouble();
  const LayoutUnit length =
      std::max<LayoutUnit>(track.Scaled(shown / (shown + bar.range.ToDouble())).Round(), shortest);
  const double share = bar.Along(scroller.placement.scroll - range.Origin()).ToDouble() / bar.range.ToDouble();
  bar.thumb = PartOf(bar, button + (track - length).Scaled(share).Round(), length);
  return bar;
}

}  // namespace

ScrollbarStyle ScrollbarStyle::Of(const Box& scroller) {
  const Box& source = scroller.IsViewport() ? *scroller.FirstChild() : scroller;
  const css::ComputedStyle& own = source.Style();
  // The standard properties put the pseudo-elements aside.
  if (own.scrollbar_width != css::ScrollbarWidth::kAuto || !own.scrollbar_color.empty()) return {&own};
  for (const Box* box : {scroller.IsViewport() ? BodyBoxOf(scroller) : nullptr, &source}) {
    const dom::Element* element = box && box->IsPrincipal() ? box->GetElement() : nullptr;
    if (element && css::StyleOf(*element, css::PseudoElement::kScrollbar)) return {&own, element};
  }
  return {&own};
}

const css::ComputedStyle* ScrollbarStyle::Part(css::PseudoElement pseudo) const {
  return customized_by ? css::StyleOf(*customized_by, pseudo) : nullptr;
}

void GuessScrollbars(Box& box, bool expects_tall_content) {
  box.SetScrollbars(ChooseScrollbars(box, box.GetScrollbars().horizontal, expects_tall_content));
}

bool FitScrollbarsToContent(Box& box, bool may_remove) {
  const Scrollbars present = box.GetScrollbars();
  const LayoutRect excess = ScrollRange(*box.placement.fragment);
  // Two bars must not be each other's only reason.
  const bool fits_without = present.horizontal && present.vertical && excess.width <= present.gutter.Horizontal() &&
                            excess.height <= present.gutter.bottom &&
                            UsedOverflowOf(box) == std::pair(css::Overflow::kAuto, css::Overflow::kAuto);
  const auto overflows = [&](LayoutUnit by, bool has_bar) {
    return (has_bar && !may_remove) || (by > 0 && !fits_without);
  };
  return box.SetScrollbars(
      ChooseScrollbars(box, overflows(excess.width, present.horizontal), overflows(excess.height, present.vertical)));
}

LayoutRect ScrollCornerOf(const Box& scroller) {
  const auto [horizontal, vertical, gutter] = scroller.GetScrollbars();
  const bool has_grip = scroller.Style().resize != css::Resize::kNone;
  if (!vertical || !(horizontal || has_grip)) return {};
  const LayoutRect port = scroller.placement.fragment->PaddingBox();
  const LayoutUnit width = std::max(gutter.left, gutter.right);
  return {HasBarOnLeft(scroller) ? port.x - width : port.Right(), port.Bottom() - (horizontal ? 0 : width), width,
          horizontal ? gutter.bottom : width};
}

std::vector<Scrollbar> ScrollbarsOf(const Box& scroller) {
  const auto [horizontal, vertical, gutter] = scroller.GetScrollbars();
  const LayoutRect port = scroller.placement.fragment->PaddingBox();
  std::vector<Scrollbar> bars;
  if (horizontal) bars.push_back(MakeScrollbar(scroller, {port.x, port.Bottom(), port.width, gutter.bottom}, false));
  if (vertical) {
    const LayoutUnit width = std::max(gutter.left, gutter.right);
    const LayoutUnit height = (port.height + gutter.bottom - ScrollCornerOf(scroller).height).NonNegative();
    bars.push_back(
        MakeScrollbar(scroller, {HasBarOnLeft(scroller) ? port.x - width : port.Right(), port.y, width, height}, true));
  }
  return bars;
}

}  // namespace bulkhead::layout
