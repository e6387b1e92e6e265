#pragma once

#include <string_view>

#include "renderer_process/html/html_document.h"

// What keys do when no listener has canceled them and they are not for a text.
namespace bulkhead::input {

// On `keydown`, for arrows, Escape and the keys that scroll. `key` is KeyboardEvent.key.
void DoKeyAction(html::HtmlDocument& document, std::string_view key);
// Up and down in a number or a range. Returns false for any other element or key.
bool StepNumber(dom::Element* focused, std::string_view key);
// On `keypress`.
void DoCharacterAction(html::HtmlDocument& document, std::string_view text);

// Whether releasing the space bar clicks it.
bool IsClickedBySpace(const dom::Element& element);
void ClickByKey(dom::Element& element);

}  // namespace bulkhead::input
