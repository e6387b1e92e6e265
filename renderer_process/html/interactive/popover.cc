#include "renderer_process/html/interactive/popover.h"

#include <algorithm>
#include <ranges>

#include "renderer_process/dom/element_references.h"
#include "renderer_process/dom/flat_tree.h"
#include "renderer_process/dom/shadow_root.h"
#include "renderer_process/html/events/command_event.h"
#include "renderer_process/html/interactive/html_dialog_element.h"
#include "renderer_process/html/interactive/interactive_state.h"
#include "renderer_process/html/interactive/toggling.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

bool ClosesByItself(dom::Element& element) {
  return IsShowingPopover(element) && PopoverKind(element) != std::string_view("manual");
}

// False if it is already as it should become. https://html.spec.whatwg.org/#check-popover-validity
DomResult<bool> CheckPopover(dom::Element& element, bool is_to_show) {
  if (!PopoverKind(element)) return Fail(DomError::kNotSupported, "The element has no popover attribute.");
  if (IsShowingPopover(element) == is_to_show) return false;
  if (!element.IsConnected() || IsModal(element))
    return Fail(DomError::kInvalidState, "The popover is not in a document, or is a modal dialog.");
  return true;
}

// Hides the popovers above the highest one that `stays` picks.
void HidePopoversAbove(dom::Document& document, const auto& stays) {
  RootedVector<dom::Element> going;
  for (const Member<dom::Element>& open : std::views::reverse(document.TopLayer())) {
    if (!ClosesByItself(*open)) continue;
    if (stays(*open)) break;
    going.push_back(open.Get());
  }
  for (const Member<dom::Element>& popover : going) std::ignore = HidePopover(*popover);
}

void FinishHiding(dom::Element& element) {
  InteractiveState& state = InteractiveState::Of(element);
  if (!std::exchange(state.is_changing, true)) {
    FireBeforeToggle(element, /*opens=*/false);
    state.is_changing = false;
  }
  if (!IsShowingPopover(element)) return;
  element.NodeDocument().SetInTopLayer(element, false);
  QueueToggleEvent(element, /*opens=*/false);
  state.invoker = nullptr;
  auto* previous = dom::As<MarkupElement>(state.previously_focused.Release());
  if (previous && element.HasState(dom::ElementState::kFocusWithin)) previous->Focus();
}

}  // namespace

Nullable<std::string_view> PopoverKind(dom::Element& element) {
  const DomString* value = element.FindAttribute("popover"_name);
  if (!value) return {};
  if (value->empty() || EqualsIgnoringAsciiCase(*value, "auto")) return "auto";
  return EqualsIgnoringAsciiCase(*value, "hint") ? "hint" : "manual";
}

// https://html.spec.whatwg.org/#show-popover
DomResult<void> ShowPopover(dom::Element& element, dom::Element* invoker) {
  InteractiveState& state = InteractiveState::Of(element);
  DomResult<bool> is_due = CheckPopover(element, /*is_to_show=*/true);
  if (!is_due.value_or(false) || std::exchange(state.is_changing, true)) return is_due.transform([](bool) {});
  const bool is_allowed = FireBeforeToggle(element, /*opens=*/true);
  if (is_allowed && PopoverKind(element) == std::string_view("auto")) HideUnrelatedPopovers(element, invoker);
  if (is_allowed && PopoverKind(element) == std::string_view("hint")) {
    HidePopoversAbove(element.NodeDocument(), [&](dom::Element& open) {
      return PopoverKind(open) != std::string_view("hint") || dom::flat_tree::Contains(open, &element);
    });
  }
  state.is_changing = false;

  // The listeners may have changed anything.
  is_due = is_allowed ? CheckPopover(element, /*is_to_show=*/true) : false;
  if (!is_due.value_or(false)) return is_due.transform([](bool) {});
  state.is_modal = false;
  state.invoker = invoker;
  state.previously_focused = element.NodeDocument().FocusedElement();
  element.NodeDocument().SetInTopLayer(element, true);
  MarkupElement* target =
      element.Has("autofocus"_name) ? dom::As<MarkupElement>(&element) : MarkupElement::FocusDelegateIn(element);
  if (target && target->Has("autofocus"_name)) target->Focus();
  QueueToggleEvent(element, /*opens=*/true);
  return {};
}

// https://html.spec.whatwg.org/#hide-popover-algorithm
DomResult<void> HidePopover(dom::Element& element) {
  return CheckPopover(element, /*is_to_show=*/false).transform([&](bool is_due) {
    if (!is_due) return;
    if (ClosesByItself(element))
      HidePopoversAbove(element.NodeDocument(), [&](dom::Element& open) { return &open == &element; });
    FinishHiding(element);
  });
}

DomResult<bool> TogglePopover(dom::Element& element, std::optional<bool> force) {
  const bool shows = force.value_or(!IsShowingPopover(element));
  return (shows ? ShowPopover(element, nullptr) : HidePopover(element)).transform([&] {
    return IsShowingPopover(element);
  });
}

void HideUnrelatedPopovers(dom::Element& element, const dom::Element* invoker) {
  HidePopoversAbove(element.NodeDocument(), [&](dom::Element& open) {
    return dom::flat_tree::Contains(open, &element) || dom::flat_tree::Contains(open, invoker);
  });
}

void PopoverAttributeChanged(dom::Element& element) {
  if (IsShowingPopover(element)) FinishHiding(element);
}

dom::Element* PopoverTargetOf(dom::Element& button) {
  return dom::ReferencedElement(button, "popovertarget"_name, button);
}

DomString CommandOf(const dom::Element& button) {
  DomString command = button.AttributeValue("command"_name);
  if (command.View().StartsWith("--")) return command;
  command = ToAsciiLower(command);
  return HasKeyword("toggle-popover show-popover hide-popover close request-close show-modal", command) ? command
                                                                                                        : DomString();
}

// https://html.spec.whatwg.org/#attr-button-command
void ActivateInvoker(dom::Element& button) {
  dom::Element* target = dom::ReferencedElement(button, "commandfor"_name, button);
  std::string command =
      ToAsciiLower(button.AttributeValue(target ? "command"_name : "popovertargetaction"_name)).ToUtf8();
  if (target) {
    const CommandEventInit init = {{.cancelable = true}, &button, CommandOf(button)};
    const bool suits = command.starts_with("--") || command.ends_with("-popover") || dom::Is<HtmlDialogElement>(target);
    if (init.command.empty() || !suits || !target->FireEvent(*Make<CommandEvent>("command"_name, init)) ||
        !target->IsConnected())
      return;
  } else {
    target = PopoverTargetOf(button);
    command = (command == "show" || command == "hide" ? command : "toggle") + "-popover";
  }
  if (!target) return;
  if (auto* dialog = dom::As<HtmlDialogElement>(target)) {
    const std::optional<DomString> value = button.GetAttribute("value"_name);
    if (command == "show-modal") std::ignore = dialog->ShowModal();
    if (command == "close") dialog->Close(value);
    if (command == "request-close") dialog->RequestClose(value);
  }
  const bool is_showing = IsShowingPopover(*target);
  if (command != "toggle-popover" && command != (is_showing ? "hide-popover" : "show-popover")) return;
  std::ignore = is_showing ? HidePopover(*target) : ShowPopover(*target, &button);
}

}  // namespace bulkhead::html
