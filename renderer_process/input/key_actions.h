#pragma once

#include <string_view>

#include "renderer_process/html/html_document.h"

// What keys do when no listener has canceled them and they are not for a text.
namespace bulkhead::input {

// On `keydown`, for arrows, Escape and the keys that scroll. `key` is KeyboardEvent.key. `start` is the element with
// the focus, or else the one that was last clicked, or null.
void DoKeyAction(html::HtmlDocument& document, dom::Element* start, std::string_view key, uint32_t modifiers);
// On `keypress`.
void DoCharacterAction(html::HtmlDocument& document, dom::Element* start, std::string_view text, uint32_t modifiers);

// Whether releasing the space bar clicks it.
bool IsClickedBySpace(const dom::Element& element);
void ClickByKey(dom::Element& element);

}  // namespace bulkhead::input
