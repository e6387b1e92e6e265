// https://drafts.csswg.org/cssom/#common-serializing-idioms
#pragma once

#include <string>
#include <string_view>

namespace bulkhead::css {

std::string SerializeIdentifier(std::string_view name);
std::string SerializeString(std::string_view text);
std::string SerializeUrl(std::string_view url);
// To six significant digits, as Chromium does.
std::string SerializeNumber(double number);
inline std::string SerializePx(double px) { return SerializeNumber(px) + "px"; }

// Appends `part`, after `separator` unless it is the first.
inline void AppendPart(std::string& out, std::string_view part, std::string_view separator = " ") {
  if (!out.empty()) out += separator;
  out += part;
}

}  // namespace bulkhead::css
