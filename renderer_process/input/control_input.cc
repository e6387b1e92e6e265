#include "renderer_process/input/control_input.h"

#include <algorithm>

#include "renderer_process/html/forms/input_number.h"
#include "renderer_process/html/forms/input_value.h"
#include "renderer_process/layout/geometry.h"

namespace bulkhead::input {

void ReportUserChange(dom::Element& control) {
  if (auto* listed = dom::As<html::FormControl>(&control)) listed->SetUserValidity(true);
  control.FireEvent("input"_name, {.bubbles = true, .composed = true});
  control.FireEvent("change"_name, {.bubbles = true});
}

bool IsSlider(const dom::Element& element) {
  const auto* input = dom::As<html::HtmlInputElement>(&element);
  return input && input->GetType() == html::InputType::kRange;
}

DomString SlideTo(dom::Element& slider, double x) {
  auto& input = static_cast<html::HtmlInputElement&>(slider);
  const layout::DomRect& rect = layout::GetBoundingClientRect(slider);
  const double thumb = std::min(rect.Height(), 16.0);
  const double fraction = std::clamp((x - rect.X() - thumb / 2) / std::max(rect.Width() - thumb, 1.0), 0.0, 1.0);
  const html::InputRange range(input);
  DomString before = input.Value();
  std::ignore = input.SetValue(html::NumberText(range.min + (range.max - range.min) * fraction));
  if (input.Value() != before) input.FireEvent("input"_name, {.bubbles = true, .composed = true});
  return before;
}

void EndSliding(dom::Element& slider, const DomString& value_before) {
  if (static_cast<html::HtmlInputElement&>(slider).Value() != value_before)
    slider.FireEvent("change"_name, {.bubbles = true});
}

bool StepNumber(dom::Element* focused, std::string_view key) {
  auto* input = dom::As<html::HtmlInputElement>(focused);
  if (!input || !(IsSlider(*input) || (input->GetType() == html::InputType::kNumber && !input->Has("readonly"_name))))
    return false;
  const DomString before = input->Value();
  const html::InputRange range(*input);
  const double number = html::NumberIn(before).value_or(0);
  const auto slide = [&](double to) { std::ignore = input->SetValue(html::NumberText(to)); };
  if (key == "ArrowUp" || key == "ArrowDown" || (IsSlider(*input) && key.starts_with("Arrow"))) {
    const int count = key == "ArrowUp" || key == "ArrowRight" ? 1 : -1;
    if (!html::StepUp(*input, count)) slide(number + count * (IsSlider(*input) ? (range.max - range.min) / 100 : 1));
  } else if (IsSlider(*input) && (key == "Home" || key == "End")) {
    slide(key == "Home" ? range.min : range.max);
  } else if (IsSlider(*input) && key.starts_with("Page")) {
    slide(number + std::max(range.step, (range.max - range.min) / 10) * (key == "PageUp" ? 1 : -1));
  } else {
    return false;
  }
  if (input->Value() != before) ReportUserChange(*input);
  return true;
}

}  // namespace bulkhead::input
