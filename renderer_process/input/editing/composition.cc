// The part of Editor that an input method uses. Each update replaces the text that the last one put in.

#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/ui_event.h"
#include "renderer_process/input/editing/editor.h"

namespace bulkhead::input {

void Editor::SetComposition(const DomString& text, uint32_t selection_start, uint32_t selection_end) {
  if (composition_ && composition_->target != document_->FocusedElement()) EndComposition();
  const EditCommand insert = {EditCommand::kInsertText, "insertCompositionText", text};
  if (!CanExecute(insert) || (!composition_ && text.empty())) return;
  dom::Element& target = *document_->FocusedElement();
  if (composition_) {
    const dom::BoundaryPoint start = composition_->start;
    const dom::BoundaryPoint end = {start.node, static_cast<uint32_t>(start.offset + composition_->text.size())};
    TextSelection{TextSelection::Of(*document_)->scope, start, end}.Apply();
  } else {
    is_typing_ = false;
    FireComposition(target, "compositionstart"_name, TextSelection::Of(*document_)->PlainText());
  }
  composition_ = {&target, {&target}, text};
  FireComposition(target, "compositionupdate"_name, text);
  Execute(insert);
  std::optional<TextSelection> selection = TextSelection::Of(*document_);
  if (!composition_ || !selection || text.empty() || selection->focus.offset < text.size()) return EndComposition();
  const uint32_t start = selection->focus.offset - text.size();
  composition_->start = {selection->focus.node, start};
  selection->anchor.offset = start + std::min<size_t>(selection_start, text.size());
  selection->focus.offset = start + std::min<size_t>(selection_end, text.size());
  selection->Apply();
}

void Editor::EndComposition() {
  if (const std::optional<Composition> ended = std::exchange(composition_, std::nullopt))
    FireComposition(*ended->target, "compositionend"_name, ended->text);
}

void Editor::FireComposition(dom::Element& target, KnownName type, const DomString& data) {
  dom::EventTarget* view = document_->Host() ? document_->Host()->GetWindow() : nullptr;
  target.FireEvent(*Make<dom::CompositionEvent>(type, dom::CompositionEventInit{{{true, true, true}, view}, data}));
}

}  // namespace bulkhead::input
