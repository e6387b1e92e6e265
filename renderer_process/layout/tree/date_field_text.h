#pragma once

#include <optional>
#include <string>

namespace bulkhead::html {
class HtmlInputElement;
}

namespace bulkhead::layout {

// What a date or time field shows while it is not being edited: its value in American English, or the blanks to fill.
// Absent for any other input.
std::optional<std::string> DateFieldText(const html::HtmlInputElement& input);

}  // namespace bulkhead::layout
