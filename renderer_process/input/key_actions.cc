#include "renderer_process/input/key_actions.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/mouse_event.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/html/interactive/interactive_state.h"
#include "renderer_process/html/interactive/popover.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/input/scrolling.h"
#include "renderer_process/layout/geometry.h"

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

void ReportUserChange(dom::Element& control) {
  control.FireEvent("input"_name, {.bubbles = true, .composed = true});
  control.FireEvent("change"_name, {.bubbles = true});
}

// Selects the nearest option in that direction that `accepts`.
template <typename Predicate>
void SelectNextOption(html::HtmlSelectElement& select, int direction, bool wraps, Predicate accepts) {
  const std::vector<html::HtmlOptionElement*> options = select.OptionList();
  const auto count = static_cast<int>(options.size());
  for (int step = 1; step <= count; ++step) {
    const int index = wraps ? (select.SelectedIndex() + step) % count : select.SelectedIndex() + step * direction;
    if (index < 0 || index >= count || index == select.SelectedIndex()) return;
    if (options[index]->HasState(dom::ElementState::kDisabled) || !accepts(*options[index])) continue;
    select.SetSelectedIndex(index);
    return ReportUserChange(select);
  }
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

void ScrollByKey(html::HtmlDocument& document, std::string_view key) {
  const double page = layout::InnerHeight(document) * kShareOfViewPerPage;
  const double arrow = DirectionOfArrow(key) * kPixelsPerArrow;
  const bool is_sideways = key == "ArrowLeft" || key == "ArrowRight";
  const double down = key == "PageDown" || key == " " ? page
                      : key == "PageUp"               ? -page
                      : key == "End"                  ? 1e7
                      : key == "Home"                 ? -1e7
                                                      : arrow;
  if (down != 0) ScrollNearest(document, document.FocusedElement(), is_sideways ? down : 0, is_sideways ? 0 : down);
}

}  // namespace

bool StepNumber(dom::Element* focused, std::string_view key) {
  auto* input = dom::As<html::HtmlInputElement>(focused);
  const bool is_vertical = key == "ArrowUp" || key == "ArrowDown";
  if (!input || !DirectionOfArrow(key) || input->Has("readonly"_name) ||
      (input->GetType() != InputType::kRange && !(input->GetType() == InputType::kNumber && is_vertical))) {
    return false;
  }
  const auto number = [input](KnownName name) {
    return html::ParseFloatingPoint(input->AttributeValue(name).ToUtf8());
  };
  const DomString before = input->Value();
  double value = html::ParseFloatingPoint(before.ToUtf8()).value_or(0);
  value += number("step"_name).value_or(1) * DirectionOfArrow(key) * (is_vertical ? -1 : 1);
  value = std::max(std::min(value, number("max"_name).value_or(value)), number("min"_name).value_or(-INFINITY));
  std::ignore = input->SetValue(html::NumberText(value));
  if (input->Value() != before) ReportUserChange(*input);
  return true;
}

void DoKeyAction(html::HtmlDocument& document, std::string_view key) {
  if (key == "Escape") return CloseTopmost(document);
  const int direction = DirectionOfArrow(key);
  if (auto* select = dom::As<html::HtmlSelectElement>(document.FocusedElement()); select && direction) {
    return SelectNextOption(*select, direction, /*wraps=*/false, [](const auto&) { return true; });
  }
  auto* input = dom::As<html::HtmlInputElement>(document.FocusedElement());
  if (input && direction && input->GetType() == InputType::kRadio) return CheckNeighbourRadio(*input, direction);
  if (key != " ") ScrollByKey(document, key);
}

void DoCharacterAction(html::HtmlDocument& document, std::string_view text) {
  dom::Element* focused = document.FocusedElement();
  auto* input = dom::As<html::HtmlInputElement>(focused);
  if (text == "\r" || text == "\n") {
    if (input && input->GetType() < InputType::kFile) return SubmitImplicitly(*input);
    if (focused && (IsClickedBySpace(*focused) || focused->HasState(dom::ElementState::kLink))) ClickByKey(*focused);
  } else if (auto* select = dom::As<html::HtmlSelectElement>(focused)) {
    const DomString letter = ToAsciiLower(DomString::FromUtf8(text));
    SelectNextOption(*select, 1, /*wraps=*/true, [&letter](const html::HtmlOptionElement& option) {
      return ToAsciiLower(option.Text()).View().StartsWith(letter);
    });
  } else if (text == " " && !(focused && IsClickedBySpace(*focused))) {
    ScrollByKey(document, text);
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
