#pragma once

#include <set>
#include <string>

#include "renderer_process/input/editing/edit_command.h"

// Bold text, links, headings and lists. https://w3c.github.io/editing/docs/execCommand/#inline-formatting-commands
namespace bulkhead::input {

// Whether all that is selected has what the command toggles.
bool HasFormat(const TextSelection& selection, const EditCommand& command);

// Both return the same characters, selected, wherever they now are.
TextSelection Format(const TextSelection& selection, const EditCommand& command);
// Toggles each tag for the `length` characters before the caret.
TextSelection ToggleTypedText(const TextSelection& caret, uint32_t length, const std::set<std::string>& tags);

}  // namespace bulkhead::input
