#include "renderer_process/input/input_handler.h"

#include "renderer_process/dom/document_host.h"
#include "renderer_process/input/editing.h"

namespace bulkhead::input {

proto::InputOutcome InputHandler::Handle(const proto::InputEvent& event, uint32_t parent_id) {
  modifiers_ = event.modifiers();
  switch (event.kind_case()) {
    case proto::InputEvent::kMouse: return HandleMouse(event.mouse());
    case proto::InputEvent::kKey: return HandleKey(event.key(), parent_id);
    case proto::InputEvent::kFocusStep: return StepFocus(event.focus_step(), parent_id);
    case proto::InputEvent::kInsertedText:
      Edit(*document_, {EditCommand::kInsert, DomString::FromUtf8(event.inserted_text())});
      break;
    default: break;
  }
  return {};
}

dom::EventModifierInit InputHandler::ModifierInit() const {
  dom::EventModifierInit init;
  init.bubbles = init.cancelable = init.composed = true;
  init.view = document_->Host() ? document_->Host()->GetWindow() : nullptr;
  init.alt_key = modifiers_ & kAlt;
  init.ctrl_key = modifiers_ & kControl;
  init.meta_key = modifiers_ & kMeta;
  init.shift_key = modifiers_ & kShift;
  return init;
}

}  // namespace bulkhead::input
