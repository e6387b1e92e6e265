#include "renderer_process/input/editing.h"

#include <unicode/brkiter.h>
#include <unicode/uchar.h>

#include <memory>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/ui_event.h"
#include "renderer_process/input/rich_editing.h"
#include "renderer_process/input/text_editing.h"

namespace bulkhead::input {

bool Edit(html::HtmlDocument& document, const EditCommand& command) {
  if (auto* control = dom::As<html::TextControl>(document.FocusedElement())) return EditTextControl(*control, command);
  auto* host = dom::As<html::HtmlElement>(document.FocusedElement());
  if (!host || !host->IsContentEditable()) return false;
  EditContent(*host, command);
  return true;
}

uint32_t StepInText(DomStringView text, uint32_t offset, bool forwards, bool by_word) {
  const std::u16string units = text.ToUtf16();
  const auto length = static_cast<int32_t>(units.size());
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::BreakIterator> breaks(by_word ? icu::BreakIterator::createWordInstance({}, status)
                                                           : icu::BreakIterator::createCharacterInstance({}, status));
  const icu::UnicodeString view(/*isTerminated=*/false, units.data(), length);
  breaks->setText(view);
  // What lies between words is passed over on the way to one.
  for (auto at = static_cast<int32_t>(offset);;) {
    const int32_t next = forwards ? breaks->following(at) : breaks->preceding(at);
    if (next == icu::BreakIterator::DONE) return at;
    if (!by_word || u_isalnum(view.char32At(std::min(at, next)))) return next;
    at = next;
  }
}

bool FireInputEvent(dom::Element& target, KnownName type, const EditCommand& command) {
  dom::InputEventInit init;
  init.bubbles = init.composed = true;
  init.cancelable = type == "beforeinput"_name;
  if (command.kind == EditCommand::kInsert) {
    init.input_type = "insertText";
    init.data = command.text;
  } else if (command.kind == EditCommand::kInsertLineBreak) {
    init.input_type = html::TextControl::IsInstance(target) || command.extends_selection ? DomString("insertLineBreak")
                                                                                         : DomString("insertParagraph");
  } else {
    init.input_type = DomString::FromLatin1(std::string(command.by_word ? "deleteWord" : "deleteContent") +
                                            (command.kind == EditCommand::kDeleteForward ? "Forward" : "Backward"));
  }
  return target.FireEvent(*Make<dom::InputEvent>(type, init));
}

}  // namespace bulkhead::input
