#include "renderer_process/input/editing/text_editing.h"

#include <algorithm>
#include <format>

#include "base/ascii.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/input_value.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/input/editing/visible_text.h"

namespace bulkhead::input {
namespace {

std::optional<DomString> CompletedDateOrTime(const html::HtmlInputElement& input) {
  const std::string typed = ToAsciiLower(input.Text()).ToUtf8();
  std::string digits = typed;
  std::erase_if(digits, [](char c) { return !IsAsciiDigit(c); });
  std::string value;
  if (input.GetType() == html::InputType::kDate && digits.size() == 8 && input.Value().empty()) {
    value = std::format("{}-{}-{}", digits.substr(4), digits.substr(0, 2), digits.substr(2, 2));
  } else if (input.GetType() == html::InputType::kTime && digits.size() == 4) {
    const int hour = std::stoi(digits.substr(0, 2));
    value = std::format("{:02}:{}",
                        typed.ends_with('p')   ? hour % 12 + 12
                        : typed.ends_with('a') ? hour % 12
                                               : hour,
                        digits.substr(2));
  }
  const DomString valid = html::SanitizeInputValue(input, DomString::FromLatin1(value));
  return valid.empty() ? std::nullopt : std::optional(valid);
}

}  // namespace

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

void TypeInto(html::TextControl& control, html::TextControl::Selection range, const DomString& text) {
  auto* input = dom::As<html::HtmlInputElement>(&control);
  if (!input || text.empty() ||
      (input->GetType() != html::InputType::kDate && input->GetType() != html::InputType::kTime))
    return control.ReplaceByUser(range, text);
  // After a whole value a digit starts afresh, and "A" or "P" still belongs to a time.
  const auto length = [input] { return static_cast<uint32_t>(input->Text().size()); };
  const bool is_whole = !input->Value().empty();
  if (is_whole) range = {IsAsciiDigit(text[0]) ? 0 : length(), length()};
  const DomString before = input->Text();
  input->ReplaceByUser(range, text);
  const DomString fallback = is_whole && range.anchor > 0 ? before : input->Text();
  input->ReplaceByUser({0, length()}, CompletedDateOrTime(*input).value_or(fallback));
}

}  // namespace bulkhead::input
