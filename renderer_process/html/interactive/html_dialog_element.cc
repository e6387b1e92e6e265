#include "renderer_process/html/interactive/html_dialog_element.h"

#include <ranges>

#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/html/html_document.h"
#include "renderer_process/html/interactive/interactive_state.h"
#include "renderer_process/html/interactive/popover.h"
#include "renderer_process/html/interactive/toggling.h"

namespace bulkhead::html {

// https://html.spec.whatwg.org/#show-a-modal-dialog
DomResult<void> HtmlDialogElement::Open(bool as_modal) {
  if (Has("open"_name)) {
    if (IsModal(*this) == as_modal) return {};
    return Fail(DomError::kInvalidState, as_modal ? "The dialog is already open, and is not modal."
                                                  : "The dialog is already open, and is modal.");
  }
  const auto can_open = [&] { return !Has("open"_name) && (!as_modal || (IsConnected() && !IsShowingPopover(*this))); };
  if (!can_open()) return Fail(DomError::kInvalidState, "The dialog is not in a document, or is a showing popover.");
  if (!FireBeforeToggle(*this, /*opens=*/true) || !can_open()) return {};

  QueueToggleEvent(*this, /*opens=*/true);
  SetBooleanAttribute("open"_name, true);
  InteractiveState& state = InteractiveState::Of(*this);
  state.previously_focused = NodeDocument().FocusedElement();
  if (as_modal) {
    state.is_modal = true;
    NodeDocument().SetInTopLayer(*this, true);
  }
  HideUnrelatedPopovers(*this, nullptr);

  // https://html.spec.whatwg.org/#dialog-focusing-steps
  MarkupElement* control = Has("autofocus"_name) ? nullptr : FocusDelegateIn(*this);
  (control ? control : this)->Focus();
  return {};
}

// https://html.spec.whatwg.org/#close-the-dialog
void HtmlDialogElement::Close(std::optional<DomString> result) {
  InteractiveState& state = InteractiveState::Of(*this);
  if (!Has("open"_name) || std::exchange(state.is_changing, true)) return;
  FireBeforeToggle(*this, /*opens=*/false);
  state.is_changing = false;
  if (!Has("open"_name)) return;

  QueueToggleEvent(*this, /*opens=*/false);
  SetBooleanAttribute("open"_name, false);
  const bool was_modal = IsModal(*this);
  if (was_modal) NodeDocument().SetInTopLayer(*this, false);
  if (result) return_value_ = *std::move(result);
  const bool had_focus = HasState(dom::ElementState::kFocusWithin);
  auto* previous = dom::As<MarkupElement>(state.previously_focused.Release());
  if (previous && (was_modal || had_focus)) previous->Focus();
  if (HasState(dom::ElementState::kFocusWithin)) NodeDocument().SetFocusedElement(nullptr);
  HtmlDocument::Of(*this).FireEventSoon(*this, "close"_name);
}

void HtmlDialogElement::RequestClose(std::optional<DomString> result) {
  if (Has("open"_name) && FireEvent("cancel"_name, {.cancelable = true})) Close(std::move(result));
}

bool IsInert(const dom::Element& element) {
  const auto layers = std::views::reverse(element.NodeDocument().TopLayer());
  const auto modal = std::ranges::find_if(layers, [](const Member<dom::Element>& layer) { return IsModal(*layer); });
  for (const dom::Element* at = &element; at; at = dom::flat_tree::ParentElement(*at)) {
    if (at->Has("inert"_name)) return true;
    if (modal != layers.end() && *modal == at) return false;
  }
  return modal != layers.end();
}

}  // namespace bulkhead::html
