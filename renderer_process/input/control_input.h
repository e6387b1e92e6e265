#pragma once

#include <string_view>

#include "renderer_process/dom/element.h"

// Sliders and number fields, by mouse and by key.
namespace bulkhead::input {

// `input`, and then `change`.
void ReportUserChange(dom::Element& control);

bool IsSlider(const dom::Element& element);
// Moves the thumb under the mouse, and returns the value that it had.
DomString SlideTo(dom::Element& slider, double x);
void EndSliding(dom::Element& slider, const DomString& value_before);

// Returns false for any other element, or a key that means nothing to it.
bool StepNumber(dom::Element* focused, std::string_view key);

}  // namespace bulkhead::input
