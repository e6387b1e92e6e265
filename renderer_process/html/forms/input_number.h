#pragma once

#include <compare>
#include <cstdint>
#include <optional>

#include "renderer_process/html/forms/html_input_element.h"

// An input's value as a number. For a date or a time that counts milliseconds, and for a month, months since 1970.
// https://html.spec.whatwg.org/#common-input-element-apis
namespace bulkhead::html {

// NaN if it has none.
double ValueAsNumber(HtmlInputElement& input);
DomResult<void> SetValueAsNumber(HtmlInputElement& input, double number);
// The time of a Date, or NaN.
double ValueAsTime(HtmlInputElement& input);
DomResult<void> SetValueAsTime(HtmlInputElement& input, double time);

DomResult<void> StepUp(HtmlInputElement& input, std::optional<int32_t> count);
DomResult<void> StepDown(HtmlInputElement& input, std::optional<int32_t> count);
// https://html.spec.whatwg.org/#suffering-from-a-step-mismatch
bool IsOffStep(const HtmlInputElement& input);

// How the value lies to "min" or "max". Unordered if either is no number.
std::partial_ordering CompareWithLimit(const HtmlInputElement& input, KnownName limit);

}  // namespace bulkhead::html
