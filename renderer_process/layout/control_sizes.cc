#include "renderer_process/layout/control_sizes.h"

#include <algorithm>

#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_option_element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/forms/html_text_area_element.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/text/text_run.h"

namespace bulkhead::layout {
namespace {

// A text area is wider than its columns by this, to leave room for a scroll bar.
constexpr int kScrollBarAllowance = 15;

// Chromium distrusts the metrics of these, and goes by the first name in the list even if it is not installed.
bool HasUsableAverageWidth(const text::Font& font) {
  constexpr std::string_view kDistrusted[] = {
      "American Typewriter", "Cochin",        "Courier", "Geneva", "Gill Sans", "Helvetica",
      "Hoefler Text",        "Lucida Grande", "Monaco",  "Osaka",  "Symbol",    "Times"};
  const std::vector<std::string>& families = font.Description().families;
  return families.empty() || !std::ranges::contains(kDistrusted, families.front());
}

float AverageCharWidth(text::Font& font) {
  const float average = HasUsableAverageWidth(font) ? font.Metrics().average_char_width : 0;
  return average > 0 ? std::max(average, std::round(average)) : font.Shape(u"0").width;
}

// Only a text field has a `size`. The others keep room for a date or a file name, and for a button.
std::optional<float> FixedWidthInEms(html::InputType type) {
  switch (type) {
    case html::InputType::kTime: return 7.05f;
    case html::InputType::kDate: return 8.95f;
    case html::InputType::kWeek: return 10.6f;
    case html::InputType::kMonth: return 11.2f;
    case html::InputType::kDateTimeLocal: return 15.1f;
    case html::InputType::kFile: return 19;
    default: return std::nullopt;
  }
}

// https://html.spec.whatwg.org/#converting-a-character-width-to-pixels
LayoutUnit TextFieldWidth(const html::HtmlInputElement& input, text::Font& font) {
  if (const std::optional<float> ems = FixedWidthInEms(input.GetType()))
    return LayoutUnit::From(std::round(*ems * font.Description().size));
  const float average = AverageCharWidth(font);
  const float widest = HasUsableAverageWidth(font) ? std::max(font.Metrics().max_char_width, average) : average;
  return LayoutUnit::From(std::ceil(average * input.Size() + widest - average));
}

LayoutUnit WidestOption(const html::HtmlSelectElement& select, text::Font& font) {
  float widest = 0;
  for (const html::HtmlOptionElement* option : select.OptionList()) {
    const std::u16string indent = option->Parent() == &select ? u"" : u"    ";
    widest = std::max(widest, text::TextRun(font, indent + option->Label().ToUtf16()).Width());
  }
  return LayoutUnit::From(std::ceil(widest));
}

}  // namespace

std::optional<LayoutUnit> ControlContentWidth(const Box& box) {
  if (!box.IsControl() || box.Style().field_sizing == css::FieldSizing::kContent) return std::nullopt;
  switch (box.Role()) {
    case BoxRole::kTextField:
      return TextFieldWidth(*dom::As<html::HtmlInputElement>(box.GetNode()), FontOf(box.Style()));
    case BoxRole::kTextArea: {
      const uint32_t columns = dom::As<html::HtmlTextAreaElement>(box.GetNode())->Cols();
      return LayoutUnit::From(std::ceil(AverageCharWidth(FontOf(box.Style())) * columns)) + kScrollBarAllowance -
             box.GetScrollbars().gutter.Horizontal();
    }
    case BoxRole::kDropDown:
      return WidestOption(*dom::As<html::HtmlSelectElement>(box.GetNode()), FontOf(box.Style())) +
             DropDownInsets(box).Horizontal();
    default: return std::nullopt;
  }
}

std::optional<LayoutUnit> ControlContentHeight(const Box& box) {
  if (!box.IsControl() || box.Style().field_sizing == css::FieldSizing::kContent) return std::nullopt;
  switch (box.Role()) {
    case BoxRole::kTextArea:
      return LineHeightOf(box.Style()) * dom::As<html::HtmlTextAreaElement>(box.GetNode())->Rows();
    case BoxRole::kListBox: {
      const LayoutUnit row = std::max<LayoutUnit>(FontOf(box.Style()).Metrics().LineSpacing(),
                                                  LayoutUnit::From(std::round(box.Style().font_size * 1.2f)));
      return (row + 1) * dom::As<html::HtmlSelectElement>(box.GetNode())->DisplaySize();
    }
    default: return std::nullopt;
  }
}

Edges DropDownInsets(const Box& box) {
  if (box.Role() != BoxRole::kDropDown || box.Style().appearance == css::Appearance::kNone) return {};
  return {.top = 1, .right = 16, .bottom = 1, .left = 4};
}

}  // namespace bulkhead::layout
