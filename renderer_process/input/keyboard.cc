// https://w3c.github.io/uievents/#events-keyboard-event-order

#include <map>

#include "base/unicode.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/keyboard_event.h"
#include "renderer_process/html/elements/navigable_container.h"
#include "renderer_process/html/forms/text_control.h"
#include "renderer_process/input/editing.h"
#include "renderer_process/input/input_handler.h"
#include "renderer_process/input/key_actions.h"
#include "renderer_process/input/tab_order.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::input {
namespace {

// The bindings of Chromium on Linux.
std::optional<EditCommand> CommandOfKey(std::string_view key, uint32_t modifiers) {
  const bool control = modifiers & kControl;
  const std::map<std::string_view, EditCommand::Kind> kinds = {
      {"Backspace", EditCommand::kDeleteBackward},
      {"Delete", EditCommand::kDeleteForward},
      {"ArrowLeft", EditCommand::kMoveLeft},
      {"ArrowRight", EditCommand::kMoveRight},
      {"ArrowUp", EditCommand::kMoveUp},
      {"ArrowDown", EditCommand::kMoveDown},
      {"Home", control ? EditCommand::kMoveToStart : EditCommand::kMoveToLineStart},
      {"End", control ? EditCommand::kMoveToEnd : EditCommand::kMoveToLineEnd},
  };
  if (control && (key == "a" || key == "A")) return EditCommand{EditCommand::kSelectAll};
  if (!kinds.contains(key) || modifiers & (kAlt | kMeta)) return std::nullopt;
  return EditCommand{.kind = kinds.at(key), .by_word = control, .extends_selection = (modifiers & kShift) != 0};
}

}  // namespace

bool InputHandler::FireKey(KnownName type, const proto::KeyInput& key, uint32_t char_code) {
  dom::Element* target = document_->FocusedElement();
  if (!target) target = document_->Body() ? document_->Body() : document_->DocumentElement();
  const dom::KeyboardEventInit init = {ModifierInit(),
                                       DomString::FromUtf8(key.key()),
                                       DomString::FromUtf8(key.code()),
                                       key.location(),
                                       char_code,
                                       char_code ? char_code : key.key_code(),
                                       key.repeats()};
  return target && target->FireEvent(*Make<dom::KeyboardEvent>(type, init)) && document_->Host();
}

proto::InputOutcome InputHandler::HandleKey(const proto::KeyInput& key, uint32_t parent_id) {
  if (key.type() == proto::KeyInput::UP) {
    dom::Element* pressed = key.key() == " " ? space_pressed_on_.Release() : nullptr;
    if (FireKey("keyup"_name, key) && pressed && pressed == document_->FocusedElement()) ClickByKey(*pressed);
    return {};
  }
  if (key.type() == proto::KeyInput::DOWN) {
    document_->Pointer().was_used_last = false;

    if (!FireKey("keydown"_name, key)) return {};
    if (key.key() == "Tab") {
      proto::FocusStep step;
      step.set_backwards(modifiers_ & kShift);
      step.set_from_focus(true);
      return StepFocus(step, parent_id);
    }
    dom::Element* focused = document_->FocusedElement();
    if (key.key() == " " && focused && IsClickedBySpace(*focused)) space_pressed_on_ = focused;
    const std::optional<EditCommand> command = CommandOfKey(key.key(), modifiers_);
    if (!StepNumber(focused, key.key()) && !(command && Edit(*document_, *command))) DoKeyAction(*document_, key.key());
  }
  if (key.text().empty() || !FireKey("keypress"_name, key, Utf8ToUtf16(key.text()).front())) return {};
  const EditCommand typed = {
      .kind = key.text() == "\r" || key.text() == "\n" ? EditCommand::kInsertLineBreak : EditCommand::kInsert,
      .text = DomString::FromUtf8(key.text()),
      .extends_selection = (modifiers_ & kShift) != 0};
  if (!Edit(*document_, typed)) DoCharacterAction(*document_, key.text());
  return {};
}

proto::InputOutcome InputHandler::StepFocus(const proto::FocusStep& step, uint32_t parent_id) {
  // The <iframe> of a child that hands the focus back has it already.
  const bool resumes = step.from_focus() || step.from_child();
  html::MarkupElement* next =
      NextInTabOrder(*document_, resumes ? document_->FocusedElement() : nullptr, step.backwards());
  const auto* owner = dom::As<html::NavigableContainer>(next);
  proto::InputOutcome outcome;
  outcome.set_next_frame_id(!next ? parent_id : owner ? owner->ContentFrameId() : 0);
  outcome.mutable_next()->mutable_focus_step()->set_backwards(step.backwards());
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
