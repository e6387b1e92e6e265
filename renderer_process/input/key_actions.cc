#include "renderer_process/input/key_actions.h"

#include <algorithm>
#include <ranges>

#include "base/key_modifiers.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/mouse_event.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/html/interactive/interactive_state.h"
#include "renderer_process/html/interactive/popover.h"
#include "renderer_process/input/editing/edit_command.h"
#include "renderer_process/input/scrolling.h"
#include "renderer_process/input/select_input.h"

namespace bulkhead::input {
namespace {

using html::InputType;

// Chromium's.
constexpr double kPixelsPerArrow = 40;
constexpr double kShareOfViewPerPage = 0.875;

// 1 for down and right, -1 for up and left, and otherwise 0.
int DirectionOfArrow(std::string_view key) {
  return key == "ArrowDown" || key == "ArrowRight" ? 1 : key == "ArrowUp" || key == "ArrowLeft" ? -1 : 0;
}

void CheckNeighbourRadio(html::HtmlInputElement& radio, int direction) {
  std::vector<html::HtmlInputElement*> group;
  for (dom::Element& element : dom::DescendantElementsOf(radio.Root())) {
    auto* other = dom::As<html::HtmlInputElement>(&element);
    if (other && other->GetType() == InputType::kRadio && other->Form() == radio.Form() &&
        other->AttributeValue("name"_name) == radio.AttributeValue("name"_name) &&
        (other == &radio || other->IsFocusable())) {
      group.push_back(other);
    }
  }
  const ptrdiff_t count = std::ssize(group);
  html::HtmlInputElement& next = *group[(std::ranges::find(group, &radio) - group.begin() + direction + count) % count];
  next.Focus();
  if (&next != &radio) ClickByKey(next);
}

// https://html.spec.whatwg.org/multipage/interaction.html#close-requests
void CloseTopmost(html::HtmlDocument& document) {
  for (const Member<dom::Element>& element : document.TopLayer() | std::views::reverse) {
    if (html::IsModal(*element)) return static_cast<html::HtmlDialogElement&>(*element).RequestClose(std::nullopt);
    if (html::PopoverKind(*element).value_or("manual") != "manual") return void(html::HidePopover(*element));
  }
}

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
void SubmitImplicitly(html::HtmlInputElement& input) {
  input.CommitEdit();
  html::HtmlFormElement* form = input.Form();
  if (!form) return;
  if (html::FormControl* button = form->DefaultButton()) return button->IsDisabled() ? void() : ClickByKey(*button);
  int fields = 0;
  for (const html::FormControl* control = form->NextControl(nullptr); control; control = form->NextControl(control)) {
    const auto* field = dom::As<html::HtmlInputElement>(control);
    fields += field && field->GetType() <= InputType::kDateTimeLocal;
  }
  if (fields <= 1) form->SubmitWithEvent(nullptr);
}

void ScrollByKey(html::HtmlDocument& document, dom::Element* start, std::string_view key) {
  constexpr double kAllTheWay = 1e7;
  const double arrow = DirectionOfArrow(key) * kPixelsPerArrow;
  if (key == "PageDown" || key == "PageUp") {
    ScrollNearest(document, start, 0, key == "PageDown" ? kShareOfViewPerPage : -kShareOfViewPerPage,
                  ScrollUnit::kPage);
  } else if (key == "End" || key == "Home") {
    ScrollNearest(document, start, 0, key == "End" ? kAllTheWay : -kAllTheWay);
  } else if (arrow != 0) {
    const bool is_sideways = key == "ArrowLeft" || key == "ArrowRight";
    ScrollNearest(document, start, is_sideways ? arrow : 0, is_sideways ? 0 : arrow);
  }
}

}  // namespace

void DoKeyAction(html::HtmlDocument& document, dom::Element* start, std::string_view key, uint32_t modifiers) {
  if (key == "Escape") return CloseTopmost(document);
  auto* select = dom::As<html::HtmlSelectElement>(document.FocusedElement());
  if ((select && DoSelectKey(*select, key, modifiers)) || modifiers & (kAltKey | kMetaKey)) return;
  auto* input = dom::As<html::HtmlInputElement>(document.FocusedElement());
  const int direction = DirectionOfArrow(key);
  if (input && direction && input->GetType() == InputType::kRadio) return CheckNeighbourRadio(*input, direction);
  ScrollByKey(document, start, key);
}

void DoCharacterAction(html::HtmlDocument& document, dom::Element* start, std::string_view text, uint32_t modifiers) {
  dom::Element* focused = document.FocusedElement();
  auto* input = dom::As<html::HtmlInputElement>(focused);
  if (auto* select = dom::As<html::HtmlSelectElement>(focused)) {
    DoSelectCharacter(*select, text);
  } else if (text == "\r" || text == "\n") {
    if (input && input->GetType() < InputType::kFile) return SubmitImplicitly(*input);
    if (focused && (IsClickedBySpace(*focused) || focused->HasState(dom::ElementState::kLink))) ClickByKey(*focused);
  } else if (text == " " && !(focused && IsClickedBySpace(*focused))) {
    ScrollByKey(document, start, modifiers & kShiftKey ? "PageUp" : "PageDown");
  }
}

bool IsClickedBySpace(const dom::Element& element) {
  const auto* input = dom::As<html::HtmlInputElement>(&element);
  return input ? input->GetType() >= InputType::kCheckbox
               : element.IsHtml("button"_name) || element.IsHtml("summary"_name);
}

void ClickByKey(dom::Element& element) {
  dom::PointerEventInit init;
  init.bubbles = init.cancelable = init.composed = true;
  init.view = element.NodeDocument().Host() ? element.NodeDocument().Host()->GetWindow() : nullptr;
  init.pointer_id = -1;
  element.FireEvent(*Make<dom::PointerEvent>("click"_name, init));
}

}  // namespace bulkhead::input
