#include "renderer_process/html/forms/input_value.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <format>
#include <string>

#include "base/ascii.h"
#include "renderer_process/css/values/color.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

// Reads the parts of dates and times in turn. https://html.spec.whatwg.org/#dates-and-times
class DateTimeReader {
 public:
  explicit DateTimeReader(std::string_view text) : rest_(text) {}

  bool AtEnd() const { return rest_.empty(); }
  bool Month() { return Year() && Skip('-') && Number(2, 2, 1, 12, month_); }
  bool Date() {
    const bool has_month = Month() && Skip('-');
    const unsigned last{(std::chrono::year(year_ % 400) / month_ / std::chrono::last).day()};
    return has_month && Number(2, 2, 1, static_cast<int>(last), ignored_);
  }
  bool Week() {
    if (!Year() || !Skip('-') || !Skip('W')) return false;
    // A year has as many weeks as it has Thursdays. The calendar repeats every 400 years.
    const std::chrono::year year(year_ % 400);
    const auto is_thursday = [](std::chrono::sys_days day) {
      return std::chrono::weekday(day) == std::chrono::Thursday;
    };
    return Number(2, 2, 1, is_thursday(year / 1 / 1) || is_thursday(year / 12 / 31) ? 53 : 52, ignored_);
  }
  bool Time() {
    if (!Number(2, 2, 0, 23, ignored_) || !Skip(':') || !Number(2, 2, 0, 59, ignored_)) return false;
    return !Skip(':') || (Number(2, 2, 0, 59, ignored_) && (!Skip('.') || Number(1, 3, 0, 999, ignored_)));
  }
  bool DateAndTime() { return Date() && (Skip('T') || Skip(' ')) && Time(); }

 private:
  bool Year() { return Number(4, 6, 1, 275760, year_); }
  bool Skip(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }
  bool Number(size_t fewest_digits, size_t most_digits, int least, int most, int& number) {
    size_t digits = 0;
    for (number = 0; digits < std::min(most_digits, rest_.size()) && IsAsciiDigit(rest_[digits]); ++digits) {
      number = number * 10 + (rest_[digits] - '0');
    }
    rest_.remove_prefix(digits);
    return digits >= fewest_digits && number >= least && number <= most;
  }

  std::string_view rest_;
  int year_ = 1;
  int month_ = 1;
  int ignored_ = 0;
};

DomString KeepIfValid(const DomString& value, bool (DateTimeReader::*read)()) {
  const std::string text = value.ToUtf8();
  DateTimeReader reader(text);
  return (reader.*read)() && reader.AtEnd() ? value : DomString();
}

// https://html.spec.whatwg.org/#valid-normalised-local-date-and-time-string
DomString NormalizeDateAndTime(const DomString& valid) {
  std::string text = valid.ToUtf8();
  std::ranges::replace(text, ' ', 'T');
  while (text.contains('.') && (text.back() == '0' || text.back() == '.')) text.pop_back();
  if (std::ranges::count(text, ':') == 2 && text.ends_with(":00")) text.resize(text.size() - 3);
  return DomString::FromLatin1(text);
}

DomString TrimAddresses(DomStringView text, bool is_list) {
  DomStringBuilder trimmed;
  for (size_t comma = 0; is_list && (comma = text.Find(',')) != DomStringView::npos; text = text.Substring(comma + 1)) {
    trimmed.Append(TrimAsciiWhitespace(text.Substring(0, comma)));
    trimmed.Append(u',');
  }
  trimmed.Append(TrimAsciiWhitespace(text));
  return trimmed.Take();
}

}  // namespace

DomString SanitizeInputValue(const HtmlInputElement& input, const DomString& value) {
  switch (input.GetType()) {
    case InputType::kUrl: return NormalizeNewlines(TrimAsciiWhitespace(value), "");
    case InputType::kEmail: return TrimAddresses(NormalizeNewlines(value, ""), input.Has("multiple"_name));
    case InputType::kNumber: return NumberIn(value) ? value : DomString();
    case InputType::kDate: return KeepIfValid(value, &DateTimeReader::Date);
    case InputType::kMonth: return KeepIfValid(value, &DateTimeReader::Month);
    case InputType::kWeek: return KeepIfValid(value, &DateTimeReader::Week);
    case InputType::kTime: return KeepIfValid(value, &DateTimeReader::Time);
    case InputType::kDateTimeLocal: return NormalizeDateAndTime(KeepIfValid(value, &DateTimeReader::DateAndTime));
    case InputType::kRange: return NumberText(InputRange(input).Fit(value));
    case InputType::kColor: {
      const Color color = css::ParseColor(value.ToUtf8(), Color::FromRgb(0)).value_or(Color());
      return DomString::FromLatin1(std::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b));
    }
    default: return value.View().Contains('\n') || value.View().Contains('\r') ? NormalizeNewlines(value, "") : value;
  }
}

InputRange::InputRange(const HtmlInputElement& input)
    : min(NumberIn(input.AttributeValue("min"_name)).value_or(0)),
      max(std::max(min, NumberIn(input.AttributeValue("max"_name)).value_or(100))),
      step(NumberIn(input.AttributeValue("step"_name)).value_or(1)) {
  if (step <= 0) step = 1;
  if (EqualsIgnoringAsciiCase(input.AttributeValue("step"_name), "any")) step = 0;
}

double InputRange::Fit(const DomString& value) const {
  const double number = std::clamp(NumberIn(value).value_or(min + (max - min) / 2), min, max);
  if (step == 0) return number;
  constexpr double kRoundingSlack = 1e-9;
  return min +
         step * std::min(std::floor((number - min) / step + 0.5), std::floor((max - min) / step + kRoundingSlack));
}

}  // namespace bulkhead::html
