#include "renderer_process/html/forms/validity.h"

#include <unicode/uregex.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <ranges>

#include "base/ascii.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"
#include "renderer_process/html/custom/element_internals.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_option_element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/forms/html_text_area_element.h"
#include "renderer_process/html/forms/input_number.h"
#include "renderer_process/html/forms/input_value.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {
namespace {

// A pattern has JavaScript's `v` flag, under which a class must escape more.
// https://tc39.es/ecma262/#prod-ClassSetCharacter
bool HasUnescapedClassSyntax(DomStringView pattern) {
  int depth = 0;
  for (size_t index = 0; index < pattern.size(); ++index) {
    const char16_t c = pattern[index];
    const char16_t next = index + 1 < pattern.size() ? pattern[index + 1] : 0;
    if (c == '\\') {
      const bool has_braces = index + 2 < pattern.size() && pattern[index + 2] == '{' && IsAsciiAlpha(next);
      index = has_braces ? std::min(pattern.Find('}', index), pattern.size()) : index + 1;
    } else if (c == '[' || c == ']') {
      depth += c == '[' ? 1 : -1;
    } else if (depth > 0 &&
               (DomStringView("(){}/|").Contains(c) || (c == '-' && (next == ']' || pattern[index - 1] == '[')))) {
      return true;
    }
  }
  return false;
}

// ICU's expressions are JavaScript's in nearly all that forms use, once \d and \w are held to ASCII. One that is not
// valid, or that takes too long, accepts anything.
bool MatchesWholePattern(DomStringView pattern, DomStringView value) {
  if (HasUnescapedClassSyntax(pattern)) return true;
  std::u16string source;
  for (size_t index = 0; index < pattern.size(); ++index) {
    const char16_t escaped = pattern[index] == '\\' && index + 1 < pattern.size() ? pattern[++index] : 0;
    if (escaped == 'd' || escaped == 'w') {
      source += escaped == 'd' ? u"[0-9]" : u"[0-9A-Z_a-z]";
    } else {
      source.append(escaped ? u"\\" : u"").push_back(pattern[index]);
    }
  }
  constexpr int kMaxSteps = 200;  // In ICU's units, of about a millisecond.
  const std::u16string text = value.ToUtf16();
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<URegularExpression, decltype(&uregex_close)> expression(
      uregex_open(source.c_str(), -1, 0, nullptr, &status), uregex_close);
  uregex_setTimeLimit(expression.get(), kMaxSteps, &status);
  uregex_setText(expression.get(), text.data(), static_cast<int32_t>(text.size()), &status);
  return uregex_matches(expression.get(), 0, &status) || U_FAILURE(status);
}

// https://html.spec.whatwg.org/#valid-e-mail-address
bool IsEmailAddress(std::string_view text) {
  const size_t at = text.find('@');
  const auto is_in_name = [](char c) {
    return IsAsciiAlphanumeric(c) || std::string_view(".!#$%&'*+/=?^_`{|}~-").contains(c);
  };
  const auto is_label = [](const auto& range) {
    const std::string_view label(range);
    return !label.empty() && label.size() <= 63 && label.front() != '-' && label.back() != '-' &&
           std::ranges::all_of(label, [](char c) { return IsAsciiAlphanumeric(c) || c == '-'; });
  };
  return at != 0 && at != std::string_view::npos && at + 1 < text.size() &&
         std::ranges::all_of(text.substr(0, at), is_in_name) &&
         std::ranges::all_of(std::views::split(text.substr(at + 1), '.'), is_label);
}

// A list of addresses is tested one by one.
bool AnyValueFails(const HtmlInputElement& input, const auto& passes) {
  const std::string value = input.Value().ToUtf8();
  if (input.GetType() != InputType::kEmail || !input.Has("multiple"_name)) return !value.empty() && !passes(value);
  return !std::ranges::all_of(std::views::split(value, ','),
                              [&](const auto& one) { return passes(TrimAsciiWhitespace(std::string_view(one))); });
}

bool IsValueMissing(const FormControl& control) {
  const auto* input = dom::As<HtmlInputElement>(&control);
  if (input && input->GetType() == InputType::kRadio) return input->IsRadioGroupUnanswered();
  if (!control.Has("required"_name)) return false;
  if (const auto* select = dom::As<HtmlSelectElement>(&control)) {
    // https://html.spec.whatwg.org/#placeholder-label-option
    const HtmlOptionElement* chosen = select->SelectedOption();
    return !chosen || (select->IsDropDown() && chosen == select->NextOption(nullptr) && chosen->Parent() == select &&
                       chosen->Value().empty());
  }
  if (input && input->GetType() == InputType::kCheckbox) return !input->Checked();
  if (input && input->GetType() == InputType::kFile) return input->ChosenFiles().empty();
  if (!control.HasState(dom::ElementState::kReadWrite)) return false;
  const auto* area = dom::As<HtmlTextAreaElement>(&control);
  return input ? input->Value().empty() : area && area->Value().empty();
}

bool HasLimits(const HtmlInputElement& input) {
  return input.GetType() >= InputType::kNumber && input.GetType() <= InputType::kRange;
}

// Only a text that the user has typed can be too long or too short.
bool BreaksLengthLimit(const FormControl& control, bool is_maximum) {
  const auto* field = dom::As<TextControl>(&control);
  const auto* input = dom::As<HtmlInputElement>(&control);
  if (!field || !field->WasLastEditedByUser() || (input && input->GetType() > InputType::kPassword)) return false;
  const std::optional<uint32_t> limit =
      ParseNonNegativeInteger(field->AttributeValue(is_maximum ? "maxlength"_name : "minlength"_name));
  const size_t length = field->Text().size();
  return limit && length > 0 && (is_maximum ? length > *limit : length < *limit);
}

const ElementInternals* InternalsOf(const FormControl& control) {
  const auto* custom = dom::As<HtmlCustomElement>(&control);
  return custom ? custom->Internals() : nullptr;
}

std::optional<Violation> FirstViolation(const FormControl& control) {
  for (int index = 0; index <= std::to_underlying(Violation::kBadInput); ++index) {
    if (Suffers(control, static_cast<Violation>(index))) return static_cast<Violation>(index);
  }
  return std::nullopt;
}

bool IsInvalidControl(const FormControl& control) { return WillValidate(control) && FirstViolation(control); }

// https://html.spec.whatwg.org/#statically-validate-the-constraints
RootedVector<FormControl> InvalidControlsOf(dom::Element& element) {
  RootedVector<FormControl> invalid;
  if (auto* control = dom::As<FormControl>(&element); control && IsInvalidControl(*control)) invalid.push_back(control);
  const auto* form = dom::As<HtmlFormElement>(&element);
  for (FormControl* control = nullptr; form && (control = form->NextControl(control));) {
    if (IsInvalidControl(*control)) invalid.push_back(control);
  }
  return invalid;
}

bool Validate(dom::Element& element, bool reports) {
  const RootedVector<FormControl> invalid = InvalidControlsOf(element);
  FormControl* first_unhandled = nullptr;
  for (const Member<FormControl>& control : invalid) {
    if (control->FireEvent("invalid"_name, {.cancelable = true}) && !first_unhandled) first_unhandled = control.Get();
  }
  if (reports && first_unhandled) {
    const ElementInternals* internals = InternalsOf(*first_unhandled);
    (internals ? internals->ValidationAnchor() : *first_unhandled).Focus();
  }
  return invalid.empty();
}

}  // namespace

// https://html.spec.whatwg.org/#candidate-for-constraint-validation
bool WillValidate(const FormControl& control) {
  if (control.IsHtml("fieldset"_name) || control.IsHtml("output"_name) || control.IsDisabled() ||
      control.IsInDataList())
    return false;
  const auto* input = dom::As<HtmlInputElement>(&control);
  if (control.IsHtml("button"_name) || (input && input->GetType() >= InputType::kHidden))
    return control.IsSubmitButton();
  return control.IsHtml("select"_name) || !control.Has("readonly"_name);
}

bool Suffers(const FormControl& control, Violation violation) {
  if (const ElementInternals* internals = InternalsOf(control)) return internals->Suffers(violation);
  if (violation == Violation::kCustomError) return !control.CustomValidity().empty();
  if (violation == Violation::kValueMissing) return IsValueMissing(control);
  if (violation == Violation::kTooLong || violation == Violation::kTooShort)
    return BreaksLengthLimit(control, violation == Violation::kTooLong);
  const auto* input = dom::As<HtmlInputElement>(&control);
  if (!input) return false;
  switch (violation) {
    case Violation::kTypeMismatch:
      if (input->GetType() == InputType::kEmail) return AnyValueFails(*input, IsEmailAddress);
      return input->GetType() == InputType::kUrl &&
             AnyValueFails(*input, [](std::string_view text) { return Url::Parse(text).has_value(); });
    case Violation::kPatternMismatch:
      return input->GetType() <= InputType::kPassword && input->Has("pattern"_name) &&
             AnyValueFails(*input, [&](std::string_view text) {
               return MatchesWholePattern(input->AttributeValue("pattern"_name), DomString::FromUtf8(text));
             });
    case Violation::kRangeUnderflow: return CompareWithLimit(*input, "min"_name) == std::partial_ordering::less;
    case Violation::kRangeOverflow: return CompareWithLimit(*input, "max"_name) == std::partial_ordering::greater;
    case Violation::kStepMismatch: return IsOffStep(*input);
    case Violation::kBadInput:
      return input->HasText() && input->GetType() >= InputType::kNumber && input->Value().empty() &&
             !input->Text().empty();
    default: return false;
  }
}

std::string ValidationMessage(const FormControl& control) {
  if (const ElementInternals* internals = InternalsOf(control)) return internals->ValidationMessage().ToUtf8();
  const std::optional<Violation> violation = WillValidate(control) ? FirstViolation(control) : std::nullopt;
  if (!violation) return {};
  switch (*violation) {
    case Violation::kCustomError: return control.CustomValidity().ToUtf8();
    case Violation::kValueMissing: return "Please fill out this field.";
    case Violation::kTooLong:
      return "Please shorten this text to " + control.AttributeValue("maxlength"_name).ToUtf8() +
             " characters or less.";
    case Violation::kTooShort:
      return "Please lengthen this text to " + control.AttributeValue("minlength"_name).ToUtf8() +
             " characters or more.";
    case Violation::kPatternMismatch: return "Please match the requested format.";
    case Violation::kRangeUnderflow:
      return "Value must be greater than or equal to " + control.AttributeValue("min"_name).ToUtf8() + ".";
    case Violation::kRangeOverflow:
      return "Value must be less than or equal to " + control.AttributeValue("max"_name).ToUtf8() + ".";
    default: return "Please enter a valid value.";
  }
}

bool HasValidityState(const dom::Element& element, dom::ElementState state) {
  const auto* control = dom::As<FormControl>(&element);
  if (state == dom::ElementState::kInRange || state == dom::ElementState::kOutOfRange) {
    const auto* input = dom::As<HtmlInputElement>(&element);
    if (!input || !HasLimits(*input) || !WillValidate(*input)) return false;
    if (input->GetType() != InputType::kRange && !input->Has("min"_name) && !input->Has("max"_name)) return false;
    return (Suffers(*input, Violation::kRangeUnderflow) || Suffers(*input, Violation::kRangeOverflow)) ==
           (state == dom::ElementState::kOutOfRange);
  }
  const bool wants_invalid = state == dom::ElementState::kInvalid;
  if (!element.IsHtml("form"_name) && !element.IsHtml("fieldset"_name)) {
    return control && WillValidate(*control) && FirstViolation(*control).has_value() == wants_invalid;
  }
  for (const dom::Element& inner : dom::DescendantElementsOf(element)) {
    if (const auto* member = dom::As<FormControl>(&inner); member && IsInvalidControl(*member)) return wants_invalid;
  }
  return !wants_invalid;
}

bool CheckValidity(dom::Element& element) { return Validate(element, /*reports=*/false); }

bool ReportValidity(dom::Element& element) { return Validate(element, /*reports=*/true); }

bool ValidityState::IsValid() const { return !FirstViolation(*control_); }

}  // namespace bulkhead::html
