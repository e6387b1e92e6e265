#pragma once

#include <optional>
#include <string>

#include "renderer_process/dom/ranges/selection.h"

// Editing as script asks for it. https://w3c.github.io/editing/docs/execCommand/
namespace bulkhead::input {

bool ExecCommand(dom::Document& document, const std::string& name, std::optional<bool> shows_ui,
                 const std::optional<DomString>& value);
bool QueryCommandSupported(dom::Document& document, const std::string& name);
bool QueryCommandEnabled(dom::Document& document, const std::string& name);
bool QueryCommandState(dom::Document& document, const std::string& name);
DomString QueryCommandValue(dom::Document& document, const std::string& name);

// https://w3c.github.io/selection-api/#dom-selection-modify
void ModifySelection(dom::Selection& selection, const std::optional<std::string>& alter,
                     const std::optional<std::string>& direction, const std::optional<std::string>& granularity);
// As it is rendered.
DomString SelectionText(dom::Selection& selection);
// An editing host takes the focus when script puts the selection into it.
void FocusSelectedHost(dom::Selection& selection);

}  // namespace bulkhead::input
