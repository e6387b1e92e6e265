// https://w3c.github.io/uievents/#events-keyboard-event-order

#include "base/key_modifiers.h"
#include "base/unicode.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/keyboard_event.h"
#include "renderer_process/html/elements/navigable_container.h"
#include "renderer_process/html/forms/text_control.h"
#include "renderer_process/input/control_input.h"
#include "renderer_process/input/editing/editor.h"
#include "renderer_process/input/input_handler.h"
#include "renderer_process/input/key_actions.h"
#include "renderer_process/input/pointing.h"
#include "renderer_process/input/select_input.h"
#include "renderer_process/input/tab_order.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::input {

bool InputHandler::FireKey(KnownName type, const proto::KeyInput& key, uint32_t char_code) {
  dom::Element* target = document_->FocusedElement();
  if (!target) target = document_->Body() ? document_->Body() : document_->DocumentElement();
  const dom::KeyboardEventInit init = {ModifierInit(*document_, modifiers_),
                                       DomString::FromUtf8(key.key()),
                                       DomString::FromUtf8(key.code()),
                                       key.location(),
                                       char_code,
                                       char_code ? char_code : key.key_code(),
                                       key.repeats(),
                                       Editor::Of(*document_).IsComposing()};
  return target && target->FireEvent(*Make<dom::KeyboardEvent>(type, init)) && document_->Host();
}

proto::InputOutcome InputHandler::HandleKey(const proto::InputEvent& event, uint32_t parent_id) {
  const proto::KeyInput& key = event.key();
  if (TypeInSelectMenu(*document_, key)) return {};
  if (key.type() == proto::KeyInput::UP) {
    dom::Element* pressed = key.key() == " " ? space_pressed_on_.Release() : nullptr;
    if (FireKey("keyup"_name, key) && pressed && pressed == document_->FocusedElement()) ClickByKey(*pressed);
    return {};
  }
  if (key.type() == proto::KeyInput::DOWN) {
    document_->Pointer().was_used_last = false;
    if (!FireKey("keydown"_name, key)) return {};
    if (key.key() == "Tab" && !(modifiers_ & (kControlKey | kAltKey))) {
      Editor::Of(*document_).EndComposition();
      proto::FocusStep step;
      step.set_backwards(modifiers_ & kShiftKey);
      step.set_from_focus(true);
      return StepFocus(step, parent_id);
    }
    dom::Element* focused = document_->FocusedElement();
    if (key.key() == " " && focused && IsClickedBySpace(*focused)) space_pressed_on_ = focused;
    if (StepNumber(focused, key.key()) || EditByKey(event)) return {};
    DoKeyAction(*document_, StartingPoint(), key.key(), modifiers_);
  }
  if (key.text().empty() || !FireKey("keypress"_name, key, Utf8ToUtf16(key.text()).front())) return {};
  const bool is_enter = key.text() == "\r" || key.text() == "\n";
  const std::string_view name = !is_enter                ? "insertText"
                                : modifiers_ & kShiftKey ? "insertLineBreak"
                                                         : "insertParagraph";
  // With Control alone a key is a shortcut, even if it comes with a text.
  const bool is_shortcut = (modifiers_ & (kControlKey | kAltKey)) == kControlKey && !is_enter;
  if (!is_shortcut && !Editor::Of(*document_).Execute(*EditCommand::Named(name, DomString::FromUtf8(key.text()))))
    DoCharacterAction(*document_, StartingPoint(), key.text(), modifiers_);
  return {};
}

// Returns whether the key was for a text.
bool InputHandler::EditByKey(const proto::InputEvent& event) {
  const auto execute = [&](std::optional<EditCommand> command) {
    if (command && command->kind == EditCommand::kPaste && event.has_clipboard())
      command->transfer = &web::DataTransfer::From(event.clipboard(), web::TransferMode::kReadOnly);
    return command && Editor::Of(*document_).Execute(*command);
  };
  bool is_done = false;
  for (const std::string& name : event.key().commands()) is_done |= execute(EditCommand::Named(name, {}));
  return is_done || execute(EditCommand::OfKey(event.key().key(), modifiers_));
}

void InputHandler::InsertText(const DomString& text) {
  Editor& editor = Editor::Of(*document_);
  if (!editor.IsComposing()) return void(editor.Execute(*EditCommand::Named("insertText", text)));
  editor.SetComposition(text, text.size(), text.size());
  editor.EndComposition();
}

// https://html.spec.whatwg.org/multipage/interaction.html#sequential-focus-navigation-starting-point
dom::Element* InputHandler::StartingPoint() const {
  if (dom::Element* focused = document_->FocusedElement()) return focused;
  return last_clicked_ && last_clicked_->IsConnected() ? last_clicked_.Get() : nullptr;
}

proto::InputOutcome InputHandler::StepFocus(const proto::FocusStep& step, uint32_t parent_id) {
  // The <iframe> of a child that hands the focus back has it already.
  const bool resumes = step.from_focus() || step.from_child();
  html::MarkupElement* next = NextInTabOrder(*document_, resumes ? StartingPoint() : nullptr, step.backwards());
  const auto* owner = dom::As<html::NavigableContainer>(next);
  proto::InputOutcome outcome;
  outcome.set_next_frame_id(!next ? parent_id : owner ? owner->ContentFrameId() : 0);
  outcome.mutable_next()->mutable_focus_step()->set_backwards(step.backwards());
  last_clicked_.Clear();
  if (!next) {
    if (auto* focused = dom::As<html::MarkupElement>(document_->FocusedElement())) focused->Blur();
    return outcome;
  }
  next->Focus();
  if (next->IsHtml("input"_name)) static_cast<html::TextControl*>(next)->Select();
  using layout::ScrollLogicalPosition::kNearest;
  layout::ScrollIntoView(*next, {kNearest, kNearest});
  return outcome;
}

}  // namespace bulkhead::input
