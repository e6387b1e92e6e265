#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/http/referrer_policy.h"
#include "renderer_process/platform/dom_string.h"

// The small languages of attribute values. https://html.spec.whatwg.org/#common-microsyntaxes
namespace bulkhead::html {

// These ignore whatever follows the number.
std::optional<int32_t> ParseInteger(DomStringView text);
std::optional<uint32_t> ParseNonNegativeInteger(DomStringView text);
std::optional<uint32_t> ParsePositiveInteger(DomStringView text);
// Accepts only a whole "valid floating-point number".
std::optional<double> ParseFloatingPoint(std::string_view text);
DomString NumberText(double number);

struct Dimension {
  double value;
  bool is_percentage;
};
std::optional<Dimension> ParseDimension(DomStringView text);

// 0xRRGGBB. https://html.spec.whatwg.org/#rules-for-parsing-a-legacy-colour-value
std::optional<uint32_t> ParseLegacyColor(DomStringView text);

DomString StripAndCollapseWhitespace(DomStringView text);
// Each CR, LF and CRLF becomes `newline`.
DomString NormalizeNewlines(DomStringView text, DomStringView newline);
// Whether a list of words, such as a rel attribute, has `keyword` in any letter case.
bool HasKeyword(DomStringView list, DomStringView keyword);

// `attribute` is the value of `referrerpolicy`, or null.
std::optional<ReferrerPolicy> ReferrerPolicyIn(const DomString* attribute);

}  // namespace bulkhead::html
