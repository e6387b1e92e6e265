#pragma once

#include <optional>

#include "renderer_process/dom/element.h"

// https://html.spec.whatwg.org/#the-popover-attribute
namespace bulkhead::html {

// "auto", "hint", "manual", or null for an element that is no popover.
Nullable<std::string_view> PopoverKind(dom::Element& element);

// `invoker` may be null. A popover that it is in stays open.
DomResult<void> ShowPopover(dom::Element& element, dom::Element* invoker);
DomResult<void> HidePopover(dom::Element& element);
// Returns whether it is then showing.
DomResult<bool> TogglePopover(dom::Element& element, std::optional<bool> force);

// Hides the popovers that close by themselves, but for those that `element` or `invoker` is in.
// https://html.spec.whatwg.org/#hide-all-popovers-until
void HideUnrelatedPopovers(dom::Element& element, const dom::Element* invoker);

// For any change to the `popover` attribute.
void PopoverAttributeChanged(dom::Element& element);

// What a click on a button does by its `popovertarget` or `commandfor`.
// https://html.spec.whatwg.org/#popover-target-attribute-activation-behavior
void ActivateInvoker(dom::Element& button);
// Empty unless it is a known command, or a page's own.
DomString CommandOf(const dom::Element& button);
dom::Element* PopoverTargetOf(dom::Element& button);

}  // namespace bulkhead::html
