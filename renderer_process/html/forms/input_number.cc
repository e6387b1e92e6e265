#include "renderer_process/html/forms/input_number.h"

#include <chrono>
#include <cmath>
#include <format>
#include <vector>

#include "base/ascii.h"
#include "renderer_process/html/forms/input_value.h"

namespace bulkhead::html {
namespace {

constexpr double kDay = 86'400'000;
// How near to a whole number of steps is near enough.
constexpr double kStepSlack = 1e-7;

bool HasNumber(InputType type) { return type >= InputType::kNumber && type <= InputType::kRange; }
bool HasDate(InputType type) { return type >= InputType::kDate && type <= InputType::kTime; }

double TimeOfDate(double year, double month, double day) {
  using namespace std::chrono;
  // <chrono> has fewer years than HTML, but the calendar repeats.
  constexpr double kDaysIn400Years = 146'097;
  const sys_days date =
      std::chrono::year(static_cast<int>(year) % 400) / static_cast<int>(month) / static_cast<int>(day);
  return (static_cast<double>(date.time_since_epoch().count()) + std::floor(year / 400) * kDaysIn400Years) * kDay;
}

std::chrono::sys_days DayOfTime(double time) {
  return std::chrono::sys_days(std::chrono::days(static_cast<int64_t>(std::floor(time / kDay))));
}

double NumberOfText(const HtmlInputElement& input, const DomString& text) {
  const InputType type = input.GetType();
  if (type == InputType::kNumber || type == InputType::kRange) return NumberIn(text).value_or(NAN);
  if (!HasNumber(type) || SanitizeInputValue(input, text).empty()) return NAN;
  // The text is valid, so it is enough to find its numbers.
  std::string fields = text.ToUtf8();
  std::ranges::replace_if(fields, [](char c) { return !IsAsciiDigit(c) && c != '.'; }, ' ');
  std::vector<double> parts;
  for (const std::string_view field : Split(fields, ' ')) {
    if (!field.empty()) parts.push_back(*ParseFloatingPoint(field));
  }
  parts.resize(6);
  const auto time_from = [&](size_t at) {
    return std::round(((parts[at] * 60 + parts[at + 1]) * 60 + parts[at + 2]) * 1000);
  };
  if (type == InputType::kMonth) return (parts[0] - 1970) * 12 + parts[1] - 1;
  if (type == InputType::kTime) return time_from(0);
  if (type != InputType::kWeek) return TimeOfDate(parts[0], parts[1], parts[2]) + time_from(3);
  // The first week is the one with the fourth of January.
  const double fourth = TimeOfDate(parts[0], 1, 4);
  return fourth + ((parts[1] - 1) * 7 + 1 - std::chrono::weekday(DayOfTime(fourth)).iso_encoding()) * kDay;
}

DomString TextOfNumber(InputType type, double number) {
  if (std::isnan(number)) return {};
  if (type == InputType::kNumber || type == InputType::kRange) return NumberText(number);
  if (type == InputType::kMonth) {
    const double year = std::floor(number / 12);
    return DomString::FromLatin1(std::format("{:04.0f}-{:02.0f}", 1970 + year, std::floor(number - year * 12) + 1));
  }
  if (std::abs(number) > 9e14) return {};  // Past the years that <chrono> has.
  const auto in_day = static_cast<int>(number - std::floor(number / kDay) * kDay);
  std::string time = std::format("{:02}:{:02}", in_day / 3'600'000, in_day / 60'000 % 60);
  if (in_day % 60'000) time += std::format(":{:02}", in_day / 1000 % 60);
  if (in_day % 1000) time += std::format(".{:03}", in_day % 1000);
  if (type == InputType::kWeek) return DomString::FromLatin1(std::format("{:%G-W%V}", DayOfTime(number)));
  const std::string date = std::format("{:%F}", DayOfTime(number));
  return DomString::FromLatin1(type == InputType::kDate ? date : type == InputType::kTime ? time : date + "T" + time);
}

// https://html.spec.whatwg.org/#concept-input-step
struct StepRule {
  explicit StepRule(const HtmlInputElement& input) {
    const InputType type = input.GetType();
    const auto number = [&](KnownName name) { return NumberOfText(input, input.AttributeValue(name)); };
    const bool is_clock = type == InputType::kTime || type == InputType::kDateTimeLocal;
    const double given = NumberIn(input.AttributeValue("step"_name)).value_or(0);
    const double scale = is_clock ? 1000 : type == InputType::kDate ? kDay : type == InputType::kWeek ? 7 * kDay : 1;
    if (HasNumber(type) && !EqualsIgnoringAsciiCase(input.AttributeValue("step"_name), "any"))
      step = (given > 0 ? given : is_clock ? 60 : 1) * scale;
    min = number("min"_name);
    max = number("max"_name);
    base = std::isnan(min) ? number("value"_name) : min;
    if (std::isnan(base)) base = type == InputType::kWeek ? -3 * kDay : 0;
  }

  double StepsTo(double number) const { return (number - base) / step; }

  double step = 0;  // For any.
  double base;
  double min;  // NaN for none.
  double max;
};

}  // namespace

double ValueAsNumber(HtmlInputElement& input) { return NumberOfText(input, input.Value()); }

DomResult<void> SetValueAsNumber(HtmlInputElement& input, double number) {
  if (std::isinf(number)) return Fail(DomError::kTypeError, "The number is infinite.");
  if (!HasNumber(input.GetType())) return Fail(DomError::kInvalidState, "An input of this type has no number.");
  return input.SetValue(TextOfNumber(input.GetType(), number));
}

double ValueAsTime(HtmlInputElement& input) {
  const double number = HasDate(input.GetType()) ? ValueAsNumber(input) : NAN;
  if (input.GetType() != InputType::kMonth || std::isnan(number)) return number;
  const double year = std::floor(number / 12);
  return TimeOfDate(1970 + year, number - year * 12 + 1, 1);
}

DomResult<void> SetValueAsTime(HtmlInputElement& input, double time) {
  if (!HasDate(input.GetType())) return Fail(DomError::kInvalidState, "An input of this type has no date.");
  if (input.GetType() != InputType::kMonth) return input.SetValue(TextOfNumber(input.GetType(), time));
  const DomString date = TextOfNumber(InputType::kDate, time);
  return input.SetValue(DomString(date.View().Substring(0, date.size() - sizeof "01")));
}

// https://html.spec.whatwg.org/#dom-input-stepup
DomResult<void> StepUp(HtmlInputElement& input, std::optional<int32_t> count) {
  const StepRule rule(input);
  if (rule.step == 0) return Fail(DomError::kInvalidState, "This input has no step.");
  const double before = ValueAsNumber(input);
  const double now = rule.StepsTo(std::isnan(before) ? 0 : before);
  const int by = count.value_or(1);
  // From between two steps, the first goes only as far as the nearer in that direction.
  double steps = (by > 0 ? std::floor(now + kStepSlack) : std::ceil(now - kStepSlack)) + by;
  steps = std::fmin(std::fmax(steps, std::ceil(rule.StepsTo(rule.min) - kStepSlack)),
                    std::floor(rule.StepsTo(rule.max) + kStepSlack));
  const double after = rule.base + steps * rule.step;
  if (rule.min > rule.max || (after - before) * by < 0) return {};
  return input.SetValue(TextOfNumber(input.GetType(), after));
}

DomResult<void> StepDown(HtmlInputElement& input, std::optional<int32_t> count) {
  return StepUp(input, -std::max(count.value_or(1), -INT32_MAX));
}

bool IsOffStep(const HtmlInputElement& input) {
  if (!HasNumber(input.GetType()) || input.GetType() == InputType::kRange) return false;
  const StepRule rule(input);
  const double steps = rule.step == 0 ? 0 : rule.StepsTo(NumberOfText(input, input.Value()));
  return std::abs(steps - std::round(steps)) > kStepSlack;
}

std::partial_ordering CompareWithLimit(const HtmlInputElement& input, KnownName limit) {
  if (input.GetType() == InputType::kRange) return std::partial_ordering::unordered;
  const double value = NumberOfText(input, input.Value());
  const StepRule rule(input);
  // A range of times may wrap around midnight. What is outside it is then both too early and too late.
  if (input.GetType() == InputType::kTime && rule.min > rule.max && (value >= rule.min || value <= rule.max))
    return std::partial_ordering::unordered;
  return value <=> (limit == "min"_name ? rule.min : rule.max);
}

}  // namespace bulkhead::html
