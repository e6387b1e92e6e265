#include "renderer_process/input/input_handler.h"

#include "renderer_process/input/editing/editor.h"
#include "renderer_process/input/scrolling.h"
#include "renderer_process/web/frames/browsing_context.h"
#include "renderer_process/web/window.h"

namespace bulkhead::input {
namespace {

dom::Element* OwnerOfChild(const dom::Document& document, uint32_t frame_id) {
  const web::Window* window = web::Window::Of(document);
  if (!window) return nullptr;
  for (const web::BrowsingContext* child : window->Frame().Children()) {
    if (child->Id() == frame_id) return child->Owner();
  }
  return nullptr;
}

}  // namespace

proto::InputOutcome InputHandler::Handle(const proto::InputEvent& event, uint32_t parent_id) {
  modifiers_ = event.modifiers();
  proto::InputOutcome outcome = HandleByKind(event, parent_id);
  if (const std::optional<proto::ChainedScroll> scroll = std::exchange(unused_scroll_, std::nullopt)) {
    outcome.set_next_frame_id(parent_id);
    *outcome.mutable_next()->mutable_scroll() = *scroll;
  }
  return outcome;
}

void InputHandler::Scroll(dom::Element* from, double right, double down) {
  if (ScrollNearest(*document_, from, right, down)) return;
  unused_scroll_.emplace().set_right(right);
  unused_scroll_->set_down(down);
}

proto::InputOutcome InputHandler::HandleByKind(const proto::InputEvent& event, uint32_t parent_id) {
  switch (event.kind_case()) {
    case proto::InputEvent::kMouse: return HandleMouse(event.mouse());
    case proto::InputEvent::kTouch: return HandleTouch(event.touch());
    case proto::InputEvent::kDrag: pressed_frame_.Clear(); return drag_.Handle(event.drag(), modifiers_);
    case proto::InputEvent::kKey: return HandleKey(event, parent_id);
    case proto::InputEvent::kFocusStep: return StepFocus(event.focus_step(), parent_id);
    case proto::InputEvent::kInsertedText: InsertText(DomString::FromUtf8(event.inserted_text())); break;
    case proto::InputEvent::kComposition:
      Editor::Of(*document_)
          .SetComposition(DomString::FromUtf8(event.composition().text()), event.composition().selection_start(),
                          event.composition().selection_end());
      break;
    case proto::InputEvent::kScroll:
      Scroll(OwnerOfChild(*document_, event.scroll().from_child()), event.scroll().right(), event.scroll().down());
      break;
    case proto::InputEvent::KIND_NOT_SET: break;
  }
  return {};
}

}  // namespace bulkhead::input
