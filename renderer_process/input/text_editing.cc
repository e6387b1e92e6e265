#include "renderer_process/input/text_editing.h"

#include <algorithm>

#include "base/ascii.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::input {
namespace {

using Selection = html::TextControl::Selection;

// Lines here end at line feeds, not where they wrap.
uint32_t LineStart(DomStringView text, uint32_t offset) {
  while (offset > 0 && text[offset - 1] != '\n') --offset;
  return offset;
}

uint32_t LineEnd(DomStringView text, uint32_t offset) {
  while (offset < text.size() && text[offset] != '\n') ++offset;
  return offset;
}

uint32_t CaretAfterMove(DomStringView text, Selection selection, const EditCommand& command) {
  const uint32_t caret = selection.focus;
  const uint32_t start = LineStart(text, caret);
  const uint32_t end = LineEnd(text, caret);
  const bool collapses = selection.anchor != caret && !command.extends_selection && !command.by_word;
  switch (command.kind) {
    case EditCommand::kMoveLeft: return collapses ? selection.Start() : StepInText(text, caret, false, command.by_word);
    case EditCommand::kMoveRight: return collapses ? selection.End() : StepInText(text, caret, true, command.by_word);
    case EditCommand::kMoveUp: return start == 0 ? 0 : std::min(LineStart(text, start - 1) + caret - start, start - 1);
    case EditCommand::kMoveDown:
      return end == text.size() ? end : std::min(end + 1 + caret - start, LineEnd(text, end + 1));
    case EditCommand::kMoveToLineStart: return start;
    case EditCommand::kMoveToLineEnd: return end;
    case EditCommand::kMoveToStart: return 0;
    default: return text.size();
  }
}

// What the control takes of `text`, in place of its selection.
DomString Acceptable(html::TextControl& control, DomStringView text) {
  const auto* input = dom::As<html::HtmlInputElement>(&control);
  DomString taken = html::NormalizeNewlines(text, input ? DomStringView(" ") : DomStringView("\n"));
  if (input && input->GetType() == html::InputType::kNumber) {
    DomStringBuilder digits;
    for (const char16_t c : taken.View()) {
      if (IsAsciiDigit(c) || DomStringView("+-.eE").Contains(c)) digits.Append(c);
    }
    return DomString(digits.View());
  }
  const std::optional<uint32_t> limit = html::ParseNonNegativeInteger(control.AttributeValue("maxlength"_name));
  const Selection selection = control.GetSelection();
  const size_t kept = control.Text().size() - (selection.End() - selection.Start());
  if (!limit || kept + taken.size() <= *limit) return taken;
  const size_t room = *limit - std::min<size_t>(*limit, kept);
  return DomString(taken.View().Substring(0, StepInText(taken, room + 1, false, false)));
}

}  // namespace

bool EditTextControl(html::TextControl& control, const EditCommand& command) {
  const bool is_one_line = control.IsHtml("input"_name);
  if (!control.HasText() || (is_one_line && command.kind == EditCommand::kInsertLineBreak)) return false;
  if (command.kind == EditCommand::kSelectAll) return control.Select(), true;
  if (!command.ChangesText()) {
    const uint32_t caret = CaretAfterMove(control.Text(), control.GetSelection(), command);
    control.SetSelection({command.extends_selection ? control.GetSelection().anchor : caret, caret});
    return true;
  }
  if (!control.HasState(dom::ElementState::kReadWrite) || !FireInputEvent(control, "beforeinput"_name, command))
    return true;
  Selection range = control.GetSelection();
  EditCommand done = command;
  if (command.kind == EditCommand::kInsert || command.kind == EditCommand::kInsertLineBreak) {
    done.text = Acceptable(control, command.kind == EditCommand::kInsert ? command.text.View() : DomStringView("\n"));
  } else if (range.anchor == range.focus) {
    range.focus = StepInText(control.Text(), range.focus, command.kind == EditCommand::kDeleteForward, command.by_word);
  }
  if (range.anchor == range.focus && done.text.empty()) return true;
  control.ReplaceByUser(range, done.text);
  FireInputEvent(control, "input"_name, done);
  return true;
}

}  // namespace bulkhead::input
