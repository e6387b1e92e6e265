#include "renderer_process/input/editing/text_editing.h"

#include <algorithm>

#include "base/ascii.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/input/editing/visible_text.h"

namespace bulkhead::input {

DomString AcceptedText(html::TextControl& control, DomStringView text) {
  const auto* input = dom::As<html::HtmlInputElement>(&control);
  while (input && !text.empty() && (text.back() == '\n' || text.back() == '\r'))
    text = text.Substring(0, text.size() - 1);
  DomString taken = html::NormalizeNewlines(text, input ? DomStringView(" ") : DomStringView("\n"));
  if (input && input->GetType() == html::InputType::kNumber) {
    DomStringBuilder digits;
    for (const char16_t c : taken.View()) {
      if (IsAsciiDigit(c) || DomStringView("+-.eE").Contains(c)) digits.Append(c);
    }
    return DomString(digits.View());
  }
  const std::optional<uint32_t> limit = html::ParseNonNegativeInteger(control.AttributeValue("maxlength"_name));
  const html::TextControl::Selection selection = control.GetSelection();
  const size_t kept = control.Text().size() - (selection.End() - selection.Start());
  if (!limit || kept + taken.size() <= *limit || taken.empty()) return taken;
  const size_t room = *limit - std::min<size_t>(*limit, kept);
  return DomString(taken.View().Substring(0, StepInText(taken.ToUtf16(), room + 1, false, false)));
}

}  // namespace bulkhead::input
