// The part of Editor that copies, cuts and pastes. https://w3c.github.io/clipboard-apis/#clipboard-actions

#include "renderer_process/dom/document_fragment.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/serializer.h"
#include "renderer_process/input/editing/editor.h"
#include "renderer_process/input/editing/visible_text.h"
#include "renderer_process/web/devices/device_access.h"
#include "renderer_process/web/transfer/transfer_events.h"
#include "renderer_process/web/window.h"

namespace bulkhead::input {
namespace {

// With the inline elements around it, so that a bold word stays bold.
DomString MarkupOf(const TextSelection& selection) {
  dom::Range& range = dom::Range::Between(selection.Start(), selection.End());
  const DomResult<dom::DocumentFragment*> contents = range.CloneContents();
  if (!contents) return {};
  const dom::Node& paragraph = ParagraphOf(range.CommonAncestor());
  for (dom::Node* around = &range.CommonAncestor(); around != &paragraph; around = around->Parent()) {
    if (!around->IsElement()) continue;
    dom::Node& copy = around->CloneSelf(around->NodeDocument());
    std::ignore = copy.AppendChild(**contents);
    std::ignore = (*contents)->AppendChild(copy);
  }
  return html::SerializeChildren(**contents);
}

bool IsPasswordField(const dom::Node* node) {
  const auto* input = dom::As<html::HtmlInputElement>(node);
  return input && input->GetType() == html::InputType::kPassword;
}

}  // namespace

bool Editor::UseClipboard(const EditCommand& command) {
  std::optional<TextSelection> selection = TextSelection::Of(*document_);
  dom::Node* target = selection ? selection->Start().node.Get() : document_->FocusedElement();
  if (target && !target->IsElement()) target = target->ParentElement();
  if (!target) target = document_->Body() ? document_->Body() : document_->DocumentElement();
  const bool pastes = command.kind == EditCommand::kPaste;
  if (!pastes && IsPasswordField(target)) return false;

  web::DataTransfer& transfer = pastes ? *command.transfer : *Make<web::DataTransfer>();
  const KnownName type = pastes ? "paste"_name : command.kind == EditCommand::kCut ? "cut"_name : "copy"_name;
  const bool goes_on =
      target->FireEvent(*Make<web::ClipboardEvent>(type, web::ClipboardEventInit{{true, true, true}, &transfer}));
  if (pastes) return !goes_on || InsertTransfer(transfer, "insertFromPaste", command.text == "plain");

  web::DataTransfer& copied = goes_on ? *Make<web::DataTransfer>() : transfer;
  selection = TextSelection::Of(*document_);
  if (goes_on && selection && !selection->IsCollapsed() && !IsPasswordField(selection->scope) &&
      (command.kind == EditCommand::kCopy || selection->IsEditable())) {
    std::u16string text = selection->PlainText().ToUtf16();
    if (!selection->Control()) std::ranges::replace(text, u'\u00a0', u' ');
    copied.SetData("text/plain", DomString(text));
    if (!selection->Control()) copied.SetData("text/html", MarkupOf(*selection));
  }
  if (copied.Items().Length() == 0) return true;
  const web::Window* window = web::Window::Of(*document_);
  if (!window || !window->Devices() || !window->Devices()->WriteClipboard(copied.ToMessage())) return false;
  if (goes_on && command.kind == EditCommand::kCut)
    Execute({.kind = EditCommand::kDelete, .input_type = "deleteByCut", .is_by_script = command.is_by_script});
  return true;
}

bool Editor::InsertTransfer(web::DataTransfer& transfer, std::string_view input_type, bool is_plain) {
  EditCommand insert = {.kind = EditCommand::kInsertMarkup,
                        .input_type = input_type,
                        .text = transfer.GetData("text/html"),
                        .transfer = &transfer};
  if (!is_plain && !insert.text.empty() && Execute(insert)) return true;
  insert.kind = EditCommand::kInsertText;
  insert.text = transfer.GetData("text/plain");
  return !insert.text.empty() && Execute(insert);
}

}  // namespace bulkhead::input
