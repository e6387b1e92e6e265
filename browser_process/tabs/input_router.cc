#include "browser_process/tabs/input_router.h"

#include "browser_process/browser.h"
#include "browser_process/tabs/frame_host.h"

namespace bulkhead::browser {

void InputRouter::Dispatch(proto::InputEvent event, Task on_handled) {
  if (!event.has_mouse() || event.mouse().type() == proto::MouseInput::PRESS) used_document_ = main_frame_.DocumentId();
  FrameHost* focused = event.has_mouse() ? nullptr : main_frame_.GetBrowser().FindFrame(focused_);
  Deliver(focused ? *focused : main_frame_, std::move(event), std::move(on_handled));
}

bool InputRouter::HasBeenUsed() const { return main_frame_.Renderer() && used_document_ == main_frame_.DocumentId(); }

void InputRouter::Deliver(FrameHost& frame, proto::InputEvent event, Task on_handled) {
  // A listener may remove the frame, and with it the question. That is no error either.
  const std::shared_ptr<Task> finish(new Task(main_frame_.WhileAlive(std::move(on_handled))), [](Task* task) {
    if (*task) MessageLoop::Current().Runner().Post(std::move(*task));
    delete task;
  });
  proto::FrameCommand command;
  *command.mutable_input() = event;
  frame.Ask(std::move(command), {}, [this, &frame, event = std::move(event), finish](const auto& answer) mutable {
    proto::InputOutcome outcome;
    if (!answer || !outcome.ParseFromString(*answer)) return;
    FrameHost* next = frame.GetBrowser().FindFrame(FrameId{outcome.next_frame_id()});
    // Only the Tab key can lead out of a frame, and nothing can lead past its neighbours.
    if (next && (next->Parent() == &frame || (next == frame.Parent() && outcome.next().has_focus_step()))) {
      if (event.has_mouse()) {
        event.mutable_mouse()->set_x(outcome.next().mouse().x());
        event.mutable_mouse()->set_y(outcome.next().mouse().y());
      } else {
        *event.mutable_focus_step() = outcome.next().focus_step();
        event.mutable_focus_step()->set_from_child(next == frame.Parent() ? std::to_underlying(frame.Id()) : 0);
      }
      return Deliver(*next, std::move(event), std::exchange(*finish, nullptr));
    }
    if (event.has_mouse()) SetHoveredFrame(frame);
    std::exchange(*finish, nullptr)();
  });
}

void InputRouter::SetHoveredFrame(FrameHost& frame) {
  FrameHost* left = frame.GetBrowser().FindFrame(std::exchange(hovered_, frame.Id()));
  for (; left && !frame.IsWithin(*left); left = left->Parent()) {
    proto::FrameCommand command;
    command.mutable_input()->mutable_mouse()->set_type(proto::MouseInput::LEAVE);
    left->Tell(std::move(command));
  }
}

void InputRouter::SetFocusedFrame(FrameHost& frame) {
  const auto tell = [](FrameHost& to, FrameId child) {
    proto::FrameCommand command;
    command.set_focus_child(std::to_underlying(child));
    to.Tell(std::move(command));
  };
  FrameHost* left = frame.GetBrowser().FindFrame(std::exchange(focused_, frame.Id()));
  if (left == &frame) return;
  for (; left && !frame.IsWithin(*left); left = left->Parent()) tell(*left, {});
  for (const FrameHost* child = &frame; child->Parent(); child = child->Parent()) tell(*child->Parent(), child->Id());
}

}  // namespace bulkhead::browser
