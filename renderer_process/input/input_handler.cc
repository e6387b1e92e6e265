#include "renderer_process/input/input_handler.h"

#include "renderer_process/input/editing/editor.h"

namespace bulkhead::input {

proto::InputOutcome InputHandler::Handle(const proto::InputEvent& event, uint32_t parent_id) {
  modifiers_ = event.modifiers();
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
    case proto::InputEvent::KIND_NOT_SET: break;
  }
  return {};
}

}  // namespace bulkhead::input
