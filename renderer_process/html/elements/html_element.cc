#include "renderer_process/html/elements/html_element.h"

#include <utility>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/dom/events/mouse_event.h"
#include "renderer_process/html/directionality.h"
#include "renderer_process/html/elements/element_factory.h"
#include "renderer_process/html/forms/validity.h"
#include "renderer_process/html/interactive/interactive_state.h"

namespace bulkhead::html {

namespace {

// An attribute that is on, unless the nearest element that says either says that it is off.
bool IsInheritedOn(const dom::Element* element, KnownName name, DomStringView on, DomStringView off) {
  for (; element; element = element->ParentElement()) {
    const DomString* value = element->IsHtml() ? element->FindAttribute(name) : nullptr;
    if (value && (value->empty() || EqualsIgnoringAsciiCase(*value, on))) return true;
    if (value && EqualsIgnoringAsciiCase(*value, off)) return false;
  }
  return true;
}

}  // namespace

std::string_view HtmlElement::InterfaceName() const { return HtmlInterfaceName(LocalName()); }

bool HtmlElement::HasState(dom::ElementState state) const {
  switch (state) {
    case dom::ElementState::kOpen: return (IsHtml("details"_name) || IsHtml("dialog"_name)) && Has("open"_name);
    case dom::ElementState::kReadWrite: return IsContentEditable();
    case dom::ElementState::kIndeterminate: return IsHtml("progress"_name) && !Has("value"_name);
    case dom::ElementState::kModal: return IsModal(*this);
    case dom::ElementState::kPopoverOpen: return IsShowingPopover(*this);
    case dom::ElementState::kRightToLeft: return IsRightToLeft(*this);
    case dom::ElementState::kValid:
    case dom::ElementState::kInvalid:
    case dom::ElementState::kInRange:
    case dom::ElementState::kOutOfRange: return HasValidityState(*this, state);
    default: return MarkupElement::HasState(state);
  }
}

// https://html.spec.whatwg.org/#dom-click
void HtmlElement::Click() {
  if (HasState(dom::ElementState::kDisabled) || std::exchange(click_in_progress_, true)) return;
  dom::PointerEventInit init;
  init.bubbles = init.cancelable = init.composed = true;
  init.view = NodeDocument().Host() ? NodeDocument().Host()->GetWindow() : nullptr;
  init.pointer_id = -1;
  std::ignore = DispatchEvent(*Make<dom::PointerEvent>("click"_name, init));
  click_in_progress_ = false;
}

std::string_view HtmlElement::ContentEditable() const {
  const DomString* value = FindAttribute("contenteditable"_name);
  if (!value) return "inherit";
  if (value->empty() || EqualsIgnoringAsciiCase(*value, "true")) return "true";
  if (EqualsIgnoringAsciiCase(*value, "false")) return "false";
  return EqualsIgnoringAsciiCase(*value, "plaintext-only") ? "plaintext-only" : "inherit";
}

DomResult<void> HtmlElement::SetContentEditable(DomString state) {
  const DomString keyword = ToAsciiLower(state);
  if (keyword == "inherit") {
    RemoveAttributeValue("contenteditable"_name);
  } else if (keyword == "true" || keyword == "false" || keyword == "plaintext-only") {
    SetAttributeValue("contenteditable"_name, keyword);
  } else {
    return Fail(DomError::kSyntax, "'" + state.ToUtf8() + "' is not true, false, plaintext-only or inherit.");
  }
  return {};
}

bool HtmlElement::IsContentEditable() const {
  for (const HtmlElement* element = this; element; element = dom::As<HtmlElement>(element->Parent())) {
    if (const std::string_view state = element->ContentEditable(); state != "inherit") return state != "false";
  }
  return false;
}

bool HtmlElement::IsFocusableByDefault() const {
  return IsHtml("iframe"_name) || IsHtml("summary"_name) || (Has("contenteditable"_name) && IsContentEditable());
}

// https://html.spec.whatwg.org/#dom-draggable
bool HtmlElement::Draggable() const {
  const DomString state = ToAsciiLower(AttributeValue("draggable"_name));
  return state == "true" || (state != "false" && (IsHtml("img"_name) || (IsHtml("a"_name) && Has("href"_name))));
}

void HtmlElement::SetDraggable(bool draggable) {
  SetAttributeValue("draggable"_name, draggable ? DomString("true") : DomString("false"));
}

bool HtmlElement::Translate() const { return IsInheritedOn(this, "translate"_name, "yes", "no"); }

void HtmlElement::SetTranslate(bool translate) {
  SetAttributeValue("translate"_name, translate ? DomString("yes") : DomString("no"));
}

bool HtmlElement::Spellcheck() const { return IsInheritedOn(this, "spellcheck"_name, "true", "false"); }

void HtmlElement::SetSpellcheck(bool checks) {
  SetAttributeValue("spellcheck"_name, checks ? DomString("true") : DomString("false"));
}

}  // namespace bulkhead::html
