#include "renderer_process/html/forms/autocomplete.h"

#include <vector>

#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::html {

std::string AutofillValue(const dom::Element& control) {
  const DomStringView contact_fields =
      "tel tel-country-code tel-national tel-area-code tel-local tel-local-prefix tel-local-suffix tel-extension email "
      "impp";
  const DomStringView other_fields =
      "name honorific-prefix given-name additional-name family-name honorific-suffix nickname organization-title "
      "username new-password current-password one-time-code organization street-address address-line1 address-line2 "
      "address-line3 address-level4 address-level3 address-level2 address-level1 country country-name postal-code "
      "cc-name cc-given-name cc-additional-name cc-family-name cc-number cc-exp cc-exp-month cc-exp-year cc-csc "
      "cc-type transaction-currency transaction-amount language bday bday-day bday-month bday-year sex url photo";
  const DomString value = StripAndCollapseWhitespace(ToAsciiLower(control.AttributeValue("autocomplete"_name)));
  const auto* input = dom::As<HtmlInputElement>(&control);
  if (value == "on" || value == "off") return input && input->GetType() == InputType::kHidden ? "" : value.ToUtf8();

  // The tokens are read from the last.
  std::vector<DomStringView> tokens;
  for (const DomStringView token : SplitOnAsciiWhitespace(value)) tokens.push_back(token);
  const auto take = [&](DomStringView choices) {
    const bool is_there = !tokens.empty() && HasKeyword(choices, tokens.back());
    if (is_there) tokens.pop_back();
    return is_there;
  };
  if (take("webauthn") && tokens.empty()) return value.ToUtf8();
  if (take(contact_fields)) {
    take("home work mobile fax pager");
  } else if (!take(other_fields)) {
    return {};
  }
  take("shipping billing");
  return tokens.empty() || (tokens.size() == 1 && tokens[0].StartsWith("section-")) ? value.ToUtf8() : "";
}

}  // namespace bulkhead::html
