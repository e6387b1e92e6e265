#pragma once

#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

// The value of a number field, or one of its limits.
inline std::optional<double> NumberIn(const DomString& text) { return ParseFloatingPoint(text.ToUtf8()); }

// The value that an <input> of its type makes of `value`. https://html.spec.whatwg.org/#value-sanitization-algorithm
DomString SanitizeInputValue(const HtmlInputElement& input, const DomString& value);

// https://html.spec.whatwg.org/#range-state-(type=range)
struct InputRange {
  explicit InputRange(const HtmlInputElement& input);
  // The nearest allowed number, or the middle for what is no number.
  double Fit(const DomString& value) const;

  double min;
  double max;
  double step;  // Zero for any.
};

}  // namespace bulkhead::html
