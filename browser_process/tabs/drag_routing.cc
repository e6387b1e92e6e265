// The part of InputRouter that carries a drag from the frame in which it began to the one that it is dropped on.
// https://html.spec.whatwg.org/multipage/dnd.html#drag-and-drop-processing-model

#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {

void InputRouter::StartDrag(const proto::DragInput& drag, Task on_handled) {
  const bool can_go_on = is_button_down_ && drag.data().ByteSizeLong() <= proto::TransferData::MAX_SIZE;
  if (can_go_on && drag_interceptor_ && drag_interceptor_(drag)) return on_handled();
  if (can_go_on) {
    drag_ = drag;
    return on_handled();
  }
  proto::InputEvent event;
  event.mutable_drag()->set_type(proto::DragInput::LEAVE);
  DispatchDrag(std::move(event), std::move(on_handled));
}

bool InputRouter::TurnIntoDrag(proto::InputEvent& event) const {
  const proto::MouseInput mouse = event.mouse();
  const bool is_carried = event.has_mouse() && mouse.type() != proto::MouseInput::WHEEL;
  if (!drag_ || (!is_carried && event.key().key() != "Escape")) return false;
  proto::DragInput& drag = *event.mutable_drag() = *drag_;
  drag.set_x(mouse.x());
  drag.set_y(mouse.y());
  drag.set_type(mouse.type() == proto::MouseInput::RELEASE              ? proto::DragInput::DROP
                : is_carried && mouse.type() == proto::MouseInput::MOVE ? proto::DragInput::OVER
                                                                        : proto::DragInput::LEAVE);
  return true;
}

void InputRouter::DispatchDrag(proto::InputEvent event, Task on_handled) {
  proto::DragInput& drag = *event.mutable_drag();
  const proto::DragInput::Type type = drag.type();
  if (type != proto::DragInput::DROP) {
    for (proto::TransferData::Item& item : *drag.mutable_data()->mutable_items()) item.clear_data();
  }
  if (type != proto::DragInput::OVER) drag_.reset();
  proto::InputEvent end;
  end.mutable_drag()->set_type(proto::DragInput::END);
  end.mutable_drag()->set_x(drag.x());
  end.mutable_drag()->set_y(drag.y());
  Deliver(main_frame_, std::move(event),
          [this, type, end = std::move(end), on_handled = std::move(on_handled)](const auto& outcome) mutable {
            if (type == proto::DragInput::OVER) return on_handled();
            FrameHost* source = main_frame_.GetBrowser().FindFrame(std::exchange(drag_source_, {}));
            if (!source) return on_handled();
            end.mutable_drag()->set_effects(outcome.drop_effect());
            Deliver(*source, std::move(end),
                    [on_handled = std::move(on_handled)](const proto::InputOutcome&) mutable { on_handled(); });
          });
}

}  // namespace bulkhead::browser
