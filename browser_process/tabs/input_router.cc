#include "browser_process/tabs/input_router.h"

#include "base/ascii.h"
#include "base/key_modifiers.h"
#include "browser_process/plugins/plugin_instance.h"
#include "browser_process/tabs/tab.h"

namespace bulkhead::browser {
namespace {

// Chromium's.
constexpr std::chrono::seconds kTransientActivation(5);

bool HasPosition(const proto::InputEvent& event) { return event.has_mouse() || event.has_touch() || event.has_drag(); }

void MoveEventTo(proto::InputEvent& event, const proto::MouseInput& place) {
  const auto move = [&place](auto* input) {
    input->set_x(place.x());
    input->set_y(place.y());
  };
  event.has_mouse()   ? move(event.mutable_mouse())
  : event.has_touch() ? move(event.mutable_touch())
                      : move(event.mutable_drag());
}

// https://html.spec.whatwg.org/multipage/interaction.html#activation-triggering-input-event
bool IsUse(const proto::InputEvent& event) {
  return event.has_mouse() ? event.mouse().type() == proto::MouseInput::PRESS
                           : !event.has_drag() && !event.has_scroll();
}

// Only this lets a page without the permission see the clipboard.
bool MeansPaste(const proto::InputEvent& event) {
  if (!event.has_key() || event.key().type() != proto::KeyInput::DOWN) return false;
  const auto is_paste = [](const std::string& command) { return ToAsciiLower(command) == "paste"; };
  const std::string key = ToAsciiLower(event.key().key());
  return std::ranges::any_of(event.key().commands(), is_paste) ||
         (key == "v" && (event.modifiers() & ~kShiftKey) == kControlKey) ||
         (key == "insert" && event.modifiers() == kShiftKey);
}

}  // namespace

void InputRouter::Dispatch(proto::InputEvent event, Task on_handled) {
  if (event.has_drag() || TurnIntoDrag(event)) return DispatchDrag(std::move(event), std::move(on_handled));
  if (IsUse(event)) used_document_ = main_frame_.DocumentId();
  if (event.mouse().type() == proto::MouseInput::PRESS) is_button_down_ = true;
  if (event.mouse().type() == proto::MouseInput::RELEASE) is_button_down_ = false;
  if (MeansPaste(event)) *event.mutable_clipboard() = main_frame_.GetBrowser().GetClipboard().Read();
  FrameHost* focused = HasPosition(event) ? nullptr : main_frame_.GetBrowser().FindFrame(focused_);
  Deliver(focused ? *focused : main_frame_, std::move(event),
          [this, on_handled = std::move(on_handled)](const proto::InputOutcome& outcome) mutable {
            outcome.has_started_drag() ? StartDrag(outcome.started_drag(), std::move(on_handled)) : on_handled();
          });
}

bool InputRouter::HasBeenUsed() const { return main_frame_.Renderer() && used_document_ == main_frame_.DocumentId(); }

bool InputRouter::HasJustUsed(const FrameHost& frame) const {
  const FrameHost* used = main_frame_.GetBrowser().FindFrame(last_used_);
  return used && used->Renderer() == frame.Renderer() && Clock::now() - last_use_time_ < kTransientActivation;
}

void InputRouter::NoteUse(const FrameHost& frame) {
  last_used_ = frame.Id();
  last_use_time_ = Clock::now();
}

void InputRouter::Deliver(FrameHost& frame, proto::InputEvent event, OutcomeHandler on_outcome) {
  // A listener may remove the frame, and with it the question. That is no error either.
  const std::shared_ptr<OutcomeHandler> finish(
      new OutcomeHandler(main_frame_.WhileAlive(std::move(on_outcome))), [](OutcomeHandler* handler) {
        if (*handler) MessageLoop::Current().Runner().Post([rest = std::move(*handler)] mutable { rest({}); });
        delete handler;
      });
  if (IsUse(event)) NoteUse(frame);
  proto::FrameCommand command;
  *command.mutable_input() = event;
  event.clear_clipboard();
  frame.Ask(std::move(command), {}, [this, &frame, event = std::move(event), finish](const auto& answer) mutable {
    proto::InputOutcome outcome;
    if (!answer || !outcome.ParseFromString(*answer)) return;
    if (frame.Plugin()) frame.Plugin()->HandleInput(event);
    FrameHost* next = frame.GetBrowser().FindFrame(FrameId{outcome.next_frame_id()});
    if (next && next == frame.Parent() && outcome.next().has_scroll() && !event.has_key() && !frame.Plugin()) {
      DidHandle(frame, event, outcome);
      *event.mutable_scroll() = outcome.next().scroll();
      event.mutable_scroll()->set_from_child(std::to_underlying(frame.Id()));
      return Deliver(*next, std::move(event), std::exchange(*finish, nullptr));
    }
    // Otherwise only the Tab key can lead out of a frame, and nothing can lead past its neighbours.
    if (next && !event.has_scroll() && (next->Parent() == &frame || (next == frame.Parent() && !HasPosition(event)))) {
      if (HasPosition(event)) {
        MoveEventTo(event, outcome.next().mouse());
      } else {
        *event.mutable_focus_step() = outcome.next().focus_step();
        event.mutable_focus_step()->set_from_child(next == frame.Parent() ? std::to_underlying(frame.Id()) : 0);
      }
      return Deliver(*next, std::move(event), std::exchange(*finish, nullptr));
    }
    if (!event.has_mouse()) outcome.clear_started_drag();
    DidHandle(frame, event, outcome);
    std::exchange(*finish, nullptr)(outcome);
  });
}

void InputRouter::DidHandle(FrameHost& frame, const proto::InputEvent& event, const proto::InputOutcome& outcome) {
  if (event.has_drag() && event.drag().type() != proto::DragInput::END) SetHoveredFrame(frame, /*is_drag=*/true);
  if (!event.has_mouse()) return;
  SetHoveredFrame(frame, /*is_drag=*/false);
  if (outcome.has_started_drag()) drag_source_ = frame.Id();
  if (!outcome.cursor().empty() && std::exchange(cursor_, outcome.cursor()) != outcome.cursor())
    frame.GetTab().Notify(&TabObserver::OnCursorChanged, cursor_);
}

void InputRouter::SetHoveredFrame(FrameHost& frame, bool is_drag) {
  FrameHost* left = frame.GetBrowser().FindFrame(std::exchange(hovered_, frame.Id()));
  for (; left && !frame.IsWithin(*left); left = left->Parent()) {
    proto::FrameCommand command;
    is_drag ? command.mutable_input()->mutable_drag()->set_type(proto::DragInput::LEAVE)
            : command.mutable_input()->mutable_mouse()->set_type(proto::MouseInput::LEAVE);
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
