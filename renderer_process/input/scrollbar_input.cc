#include "renderer_process/input/scrollbar_input.h"

#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/layout/scrollbars.h"

namespace bulkhead::input {
namespace {

using layout::LayoutUnit;

constexpr int kButtonStep = 40;
constexpr double kPageStep = 0.875;

// Null unless the node has scroll bars.
layout::Box* ScrollerBoxOf(dom::Node& node) {
  if (!node.NodeDocument().Part(dom::DocumentSlot::kLayoutEngine)) return nullptr;
  layout::LayoutEngine::From(node.NodeDocument()).UpdateLayout();
  layout::Box* box = layout::Box::Of(node);
  return box && box->HasGutter() ? box : nullptr;
}

// In the coordinates of its border box. Of a transform this undoes the movement and the scale.
layout::Offset PointerIn(const layout::Box& box, const proto::MouseInput& mouse) {
  if (box.IsViewport()) return {LayoutUnit::From(mouse.x()), LayoutUnit::From(mouse.y())};
  const layout::Offset scroll = layout::Box::Of(box.GetNode()->NodeDocument())->placement.scroll;
  const layout::LayoutRect own = layout::RectsInContainer(box).front();
  const RectF shown = layout::MapToDocument(box, own).Moved(layout::Offset() - scroll).ToFloat();
  if (shown.IsEmpty()) return {};
  return {own.width.Scaled((mouse.x() - shown.x) / shown.width),
          own.height.Scaled((mouse.y() - shown.y) / shown.height)};
}

void ScrollAlong(layout::Box& box, const layout::Scrollbar& bar, LayoutUnit position) {
  layout::Offset to = box.placement.scroll;
  (bar.is_vertical ? to.y : to.x) = position;
  layout::LayoutEngine::From(box.GetNode()->NodeDocument()).Scroll(box, to);
}

}  // namespace

bool ScrollbarInput::Handle(dom::Document& document, dom::Element* target, const proto::MouseInput& mouse) {
  if (mouse.type() == proto::MouseInput::PRESS) {
    pressed_ = nullptr;
    return mouse.button() == 0 && (Press(document, mouse) || (target && Press(*target, mouse)));
  }
  if (!pressed_) return false;
  if (mouse.type() == proto::MouseInput::RELEASE) {
    pressed_ = nullptr;
    return true;
  }
  if (mouse.type() != proto::MouseInput::MOVE) return false;
  layout::Box* box = drag_ ? ScrollerBoxOf(*pressed_) : nullptr;
  if (!box) return true;
  for (const layout::Scrollbar& bar : layout::ScrollbarsOf(*box)) {
    const LayoutUnit travel = bar.LengthOf(bar.track) - bar.LengthOf(bar.thumb);
    if (bar.is_vertical != drag_->is_vertical || travel <= 0) continue;
    const double along = bar.Along(PointerIn(*box, mouse) - bar.track.Origin()).ToDouble() - drag_->grip;
    const LayoutUnit start = bar.Along(layout::ScrollRange(*box->placement.fragment).Origin());
    ScrollAlong(*box, bar, start + bar.range.Scaled(along / travel.ToDouble()));
  }
  return true;
}

bool ScrollbarInput::Press(dom::Node& scroller, const proto::MouseInput& mouse) {
  layout::Box* box = ScrollerBoxOf(scroller);
  if (!box) return false;
  const layout::Offset point = PointerIn(*box, mouse);
  for (const layout::Scrollbar& bar : layout::ScrollbarsOf(*box)) {
    if (!bar.rect.Contains(point)) continue;
    pressed_ = &scroller;
    drag_.reset();
    if (bar.thumb.Contains(point)) {
      drag_ = {bar.is_vertical, bar.Along(point - bar.thumb.Origin()).ToDouble()};
      return true;
    }
    const LayoutUnit step = bar.track.Contains(point) ? bar.LengthOf(bar.rect).Scaled(kPageStep) : kButtonStep;
    const bool goes_back = bar.Along(point) < bar.Along((bar.thumb.IsEmpty() ? bar.track : bar.thumb).Origin());
    ScrollAlong(*box, bar, bar.Along(box->placement.scroll) + (goes_back ? -step : step));
    return true;
  }
  return false;
}

}  // namespace bulkhead::input
