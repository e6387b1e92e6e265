#include "renderer_process/layout/tree/date_field_text.h"

#include <format>

#include "renderer_process/css/properties/keyword_names.h"
#include "renderer_process/html/forms/html_input_element.h"

namespace bulkhead::layout {
namespace {

// Each of these is given a value that the input has checked, or else an empty one.
int TwoDigitsOf(std::string_view text) { return (text[0] - '0') * 10 + text[1] - '0'; }

std::string DateText(std::string_view date) {
  if (date.empty()) return "mm/dd/yyyy";
  const size_t year = date.find('-');
  return std::format("{}/{}/{}", date.substr(year + 1, 2), date.substr(year + 4, 2), date.substr(0, year));
}

std::string TimeText(std::string_view time) {
  if (time.empty()) return "--:-- --";
  const int hour = TwoDigitsOf(time);
  return std::format("{:02}{} {}", (hour + 11) % 12 + 1, time.substr(2), hour < 12 ? "AM" : "PM");
}

std::string MonthText(std::string_view month) {
  constexpr std::string_view kMonths =
      "January February March April May June July August September October November December";
  if (month.empty()) return "--------- ----";
  const size_t year = month.find('-');
  return std::format("{} {}", css::NameAt(kMonths, TwoDigitsOf(month.substr(year + 1)) - 1), month.substr(0, year));
}

std::string WeekText(std::string_view week) {
  if (week.empty()) return "Week --, ----";
  const size_t year = week.find('-');
  return std::format("Week {}, {}", week.substr(year + 2), week.substr(0, year));
}

}  // namespace

std::optional<std::string> DateFieldText(const html::HtmlInputElement& input) {
  const auto value = [&] { return input.Value().ToUtf8(); };
  switch (input.GetType()) {
    case html::InputType::kDate: return DateText(value());
    case html::InputType::kTime: return TimeText(value());
    case html::InputType::kMonth: return MonthText(value());
    case html::InputType::kWeek: return WeekText(value());
    case html::InputType::kDateTimeLocal: {
      const std::string both = value();
      const size_t split = both.find_first_of("T ");
      return std::format("{}, {}", DateText(both.substr(0, split)),
                         TimeText(both.empty() ? "" : both.substr(split + 1)));
    }
    default: return std::nullopt;
  }
}

}  // namespace bulkhead::layout
