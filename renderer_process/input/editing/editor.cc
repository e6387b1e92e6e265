#include "renderer_process/input/editing/editor.h"

#include "renderer_process/css/style_engine.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/ui_event.h"
#include "renderer_process/input/editing/formatting.h"
#include "renderer_process/input/editing/rich_editing.h"
#include "renderer_process/input/editing/text_editing.h"
#include "renderer_process/input/editing/visible_text.h"
#include "renderer_process/layout/caret_geometry.h"

namespace bulkhead::input {
namespace {

// With nothing selected, a deletion takes what is beside the caret.
TextSelection ReplacedBy(const EditCommand& command, TextSelection selection) {
  if (command.kind != EditCommand::kDelete || !selection.IsCollapsed()) return selection;
  const VisibleText text(*selection.scope);
  const uint32_t caret = text.IndexOf(selection.focus);
  const uint32_t other = StepInText(text.Text(), caret, command.forwards, command.granularity == Granularity::kWord);
  if (other != caret)
    std::tie(selection.anchor, selection.focus) = text.RangeOf(std::min(caret, other), std::max(caret, other));
  return selection;
}

void RevealSelection(dom::Document& document) {
  if (const std::optional<TextSelection> selection = TextSelection::Of(document)) layout::RevealCaret(selection->focus);
}

}  // namespace

Editor& Editor::Of(dom::Document& document) {
  constexpr dom::DocumentSlot kSlot = dom::DocumentSlot::kEditor;
  if (!document.Part(kSlot)) document.SetPart(kSlot, Make<Editor>(document));
  return static_cast<Editor&>(*document.Part(kSlot));
}

void Editor::Trace(Visitor* visitor) const {
  visitor->Trace(document_);
  visitor->Trace(column.caret.node);
  visitor->Trace(resting_caret_.node);
  history_.Trace(visitor);
  if (!composition_) return;
  visitor->Trace(composition_->target);
  visitor->Trace(composition_->start.node);
}

bool Editor::CanExecute(const EditCommand& command) {
  if (!document_->Host() || !document_->DocumentElement()) return false;
  if (command.kind == EditCommand::kUndo || command.kind == EditCommand::kRedo)
    return history_.NextTarget(command.kind == EditCommand::kRedo);
  if (command.kind == EditCommand::kPaste) return command.transfer;
  if (command.kind > EditCommand::kRedo) return true;
  const std::optional<TextSelection> selection = TextSelection::Of(*document_);
  if (!selection || !selection->IsEditable()) return false;
  // Keys are for what has the focus, wherever the selection has stayed.
  const dom::Element* focused = document_->FocusedElement();
  if (!command.is_by_script &&
      !(selection->scope->Contains(focused) && focused->HasState(dom::ElementState::kReadWrite)))
    return false;
  if (command.kind == EditCommand::kInsertParagraph || command.kind == EditCommand::kInsertLineBreak)
    return !dom::IsHtml(selection->scope, "input"_name);
  return command.kind <= EditCommand::kDelete || selection->IsRich();
}

bool Editor::Execute(const EditCommand& command) {
  if (command.kind == EditCommand::kUndo || command.kind == EditCommand::kRedo) return Travel(command);
  if (!CanExecute(command)) return false;
  if (command.kind >= EditCommand::kCopy) return UseClipboard(command);
  if (command.kind >= EditCommand::kSelectAll) return MoveSelection(command);
  const TextSelection selection = *TextSelection::Of(*document_);
  EditCommand adjusted = command;
  if (command.kind == EditCommand::kInsertParagraph && !selection.IsRich())
    adjusted = {
        .kind = EditCommand::kInsertLineBreak, .input_type = "insertLineBreak", .is_by_script = command.is_by_script};
  const TextSelection replaced = ReplacedBy(command, selection);
  if (FireInputEvent(static_cast<dom::Element&>(*selection.scope), "beforeinput"_name, adjusted, &replaced) &&
      CanExecute(adjusted))
    Change(adjusted);
  return true;
}

bool Editor::MoveSelection(const EditCommand& command) {
  std::optional<TextSelection> selection = TextSelection::Of(*document_);
  const bool is_in_text = selection && (selection->Control() || selection->IsEditable());
  if (command.kind == EditCommand::kSelectAll) {
    dom::Node* scope = is_in_text ? selection->scope : document_->Body();
    if (!scope) return false;
    if (!html::TextControl::IsInstance(*scope) &&
        !scope->FireEvent("selectstart"_name, {.bubbles = true, .cancelable = true}))
      return true;
    const VisibleText text(*scope);
    const auto [start, end] =
        text.Text().empty() ? std::pair(text.CaretAt(0), text.CaretAt(0)) : text.RangeOf(0, text.Text().size());
    TextSelection{scope, start, end}.Apply();
    return true;
  }
  // Elsewhere there is no caret, and the keys scroll unless they widen a selection.
  const bool has_caret = is_in_text && selection->scope->Contains(document_->FocusedElement());
  if (!selection || !(has_caret || command.is_by_script || (command.extends && !selection->IsCollapsed())))
    return false;
  const auto* paragraph =
      dom::As<dom::Element>(selection->Control() ? selection->scope : &ParagraphOf(*selection->focus.node));
  const css::ComputedStyle* style = paragraph ? css::StyleOf(*paragraph) : nullptr;
  const bool is_mirrored = command.is_visual && style && style->direction == css::Direction::kRtl;
  selection->Move(command.granularity, command.forwards != is_mirrored, command.extends);
  selection->Apply();
  is_typing_ = false;
  if (!command.is_by_script) RevealSelection(*document_);
  return true;
}

bool Editor::Travel(const EditCommand& command) {
  const bool redoes = command.kind == EditCommand::kRedo;
  dom::Element* target = history_.NextTarget(redoes);
  if (!target) return false;
  if (!FireInputEvent(*target, "beforeinput"_name, command) || target != history_.NextTarget(redoes)) return true;
  static_cast<html::HtmlElement*>(target)->Focus();
  history_.Travel(redoes);
  is_typing_ = false;
  RevealSelection(*document_);
  FireInputEvent(*target, "input"_name, command);
  return true;
}

void Editor::Change(const EditCommand& command) {
  const TextSelection selection = *TextSelection::Of(*document_);
  const bool has_rested = selection.IsCollapsed() && selection.focus == resting_caret_;
  if (!has_rested) toggled_tags_.clear();
  if (command.kind == EditCommand::kToggleInline && selection.IsCollapsed()) {
    if (!toggled_tags_.erase(command.text.ToUtf8())) toggled_tags_.insert(command.text.ToUtf8());
    resting_caret_ = selection.focus;
    is_typing_ = false;
    return;
  }
  const TextSelection replaced = ReplacedBy(command, selection);
  EditCommand done = command;
  if (selection.Control() && command.kind != EditCommand::kDelete)
    done.text = AcceptedText(*selection.Control(), command.kind == EditCommand::kInsertText ? command.text : "\n");
  const bool only_removes =
      command.kind == EditCommand::kDelete || (command.kind == EditCommand::kInsertText && done.text.empty());
  if (only_removes && replaced.IsCollapsed()) return;

  const bool is_typing =
      command.kind <= EditCommand::kDelete && !command.transfer && command.input_type != "deleteByCut";
  if (!(is_typing && is_typing_ && (has_rested || IsComposing()))) history_.Record(selection);
  if (html::TextControl* control = selection.Control()) {
    TypeInto(*control, {replaced.anchor.offset, replaced.focus.offset}, done.text);
  } else if (command.kind <= EditCommand::kInsertMarkup) {
    TextSelection after = ReplaceContent(replaced, command, paragraph_name);
    if (command.kind == EditCommand::kInsertText)
      after = ToggleTypedText(after, command.text.size(), std::exchange(toggled_tags_, {}));
    after.Apply();
  } else {
    Format(selection, command).Apply();
  }
  is_typing_ = is_typing;
  if (const std::optional<TextSelection> after = TextSelection::Of(*document_)) resting_caret_ = after->focus;
  FireInputEvent(static_cast<dom::Element&>(*selection.scope), "input"_name, done);
  RevealSelection(*document_);
}

bool Editor::IsFormatted(const EditCommand& command) {
  const std::optional<TextSelection> selection = TextSelection::Of(*document_);
  if (!selection || selection->Control()) return false;
  const bool is_toggled =
      selection->IsCollapsed() && selection->focus == resting_caret_ && toggled_tags_.contains(command.text.ToUtf8());
  return HasFormat(*selection, command) != is_toggled;
}

// Returns false if a listener has canceled it.
bool Editor::FireInputEvent(dom::Element& target, KnownName type, const EditCommand& command,
                            const TextSelection* replaced) {
  if (command.is_by_script && type == "beforeinput"_name) return true;
  const bool is_in_control = html::TextControl::IsInstance(target);
  dom::InputEventInit init;
  init.bubbles = init.composed = true;
  init.cancelable = type == "beforeinput"_name && !IsComposing();
  init.input_type = DomString::FromLatin1(command.input_type);
  init.is_composing = IsComposing();
  init.data_transfer = is_in_control ? nullptr : command.transfer;
  if (command.kind == EditCommand::kInsertText && !init.data_transfer) init.data = command.text;
  auto& event = *Make<dom::InputEvent>(type, init);
  if (replaced && !is_in_control) event.AddTargetRange(*Make<dom::AbstractRange>(replaced->Start(), replaced->End()));
  return target.FireEvent(event);
}

}  // namespace bulkhead::input
