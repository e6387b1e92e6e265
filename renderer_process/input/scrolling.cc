#include "renderer_process/input/scrolling.h"

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::input {

bool ScrollNearest(dom::Document& document, dom::Element* element, double right, double down, ScrollUnit unit) {
  const auto pixels_down = [&](int height) { return unit == ScrollUnit::kPage ? down * height : down; };
  const auto lets_user = [](css::Overflow overflow) {
    return overflow == css::Overflow::kAuto || overflow == css::Overflow::kScroll;
  };
  for (; element && element != document.DocumentElement(); element = dom::flat_tree::ParentElement(*element)) {
    const std::pair before = {layout::ScrollLeft(*element), layout::ScrollTop(*element)};
    const css::ComputedStyle* style = css::StyleOf(*element);
    if (!style) continue;
    layout::ScrollBy(*element, {lets_user(style->overflow_x) ? right : 0,
                                lets_user(style->overflow_y) ? pixels_down(layout::ClientHeight(*element)) : 0});
    if (before != std::pair(layout::ScrollLeft(*element), layout::ScrollTop(*element))) return true;
    if (style->IsScrollContainer() && style->overscroll_behavior_x != css::OverscrollBehavior::kAuto) right = 0;
    if (style->IsScrollContainer() && style->overscroll_behavior_y != css::OverscrollBehavior::kAuto) down = 0;
  }
  // The viewport takes its `overflow` from the root, or else from the body.
  bool moves_x = true;
  bool moves_y = true;
  for (dom::Element* source : {document.Body(), document.DocumentElement()}) {
    const css::ComputedStyle* style = source ? css::StyleOf(*source) : nullptr;
    if (!style || style->overflow_x == css::Overflow::kVisible) continue;
    moves_x = lets_user(style->overflow_x);
    moves_y = lets_user(style->overflow_y);
  }
  const std::pair before = {layout::ScrollX(document), layout::ScrollY(document)};
  layout::ScrollViewportBy(document, {moves_x ? right : 0, moves_y ? pixels_down(layout::InnerHeight(document)) : 0});
  return before != std::pair(layout::ScrollX(document), layout::ScrollY(document));
}

}  // namespace bulkhead::input
