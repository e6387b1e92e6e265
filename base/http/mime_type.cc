#include "base/http/mime_type.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/ascii.h"
#include "base/http/headers.h"

namespace bulkhead {
namespace {

std::string_view TrimHttpEnd(std::string_view text) {
  return text.substr(0, text.find_last_not_of(kHttpWhitespace) + 1);
}

bool IsQuotableByte(unsigned char byte) { return byte == '\t' || (byte >= ' ' && byte != 0x7F); }

}  // namespace

// https://mimesniff.spec.whatwg.org/#parse-a-mime-type
std::optional<MimeType> MimeType::Parse(std::string_view input) {
  // 1-10. The type and the subtype are tokens.
  input = Trim(input, kHttpWhitespace);
  const std::string_view essence = TrimHttpEnd(TakeUntil(input, ";"));
  const std::vector<std::string_view> halves = Split(essence, '/');
  if (halves.size() != 2 || !std::ranges::all_of(halves, IsHttpToken)) return std::nullopt;
  MimeType result;
  result.essence_ = ToAsciiLower(essence);
  // 11. A bad parameter is skipped, and the first of a name wins.
  std::set<std::string> seen;
  while (!input.empty()) {
    input = Trim(input.substr(1), kHttpWhitespace);
    const std::string name = ToAsciiLower(TakeUntil(input, ";="));
    if (!input.starts_with('=')) continue;
    input.remove_prefix(1);
    const bool quoted = input.starts_with('"');
    const std::string value = quoted ? TakeHttpQuotedString(input) : std::string(TrimHttpEnd(TakeUntil(input, ";")));
    TakeUntil(input, ";");
    if ((quoted || !value.empty()) && IsHttpToken(name) && std::ranges::all_of(value, IsQuotableByte) &&
        seen.insert(name).second) {
      result.parameters_.emplace_back(name, value);
    }
  }
  return result;
}

std::optional<MimeType> MimeType::Extract(const HttpHeaders& headers) {
  // The last type wins, but it keeps the charset of an earlier one with the same essence.
  std::optional<MimeType> result;
  std::optional<std::string> charset;
  for (const std::string& value : headers.GetAndSplit("Content-Type")) {
    std::optional<MimeType> type = Parse(value);
    if (!type || type->essence_ == "*/*") continue;
    if (!result || result->essence_ != type->essence_) {
      charset = type->Parameter("charset");
    } else if (charset && !type->Parameter("charset")) {
      type->SetParameter("charset", *charset);
    }
    result = std::move(type);
  }
  return result;
}

std::optional<std::string_view> MimeType::Parameter(std::string_view name) const {
  for (const auto& [key, value] : parameters_) {
    if (key == name) return value;
  }
  return std::nullopt;
}

void MimeType::SetParameter(std::string_view name, std::string_view value) {
  const auto found = std::ranges::find_if(parameters_, [name](const auto& entry) { return entry.first == name; });
  if (found == parameters_.end()) {
    parameters_.emplace_back(name, value);
  } else {
    found->second = value;
  }
}

std::string MimeType::Serialize() const {
  std::string text = essence_;
  for (const auto& [name, value] : parameters_) {
    text.append(";").append(name).append("=");
    if (IsHttpToken(value)) {
      text += value;
      continue;
    }
    text += '"';
    for (const char c : value) {
      if (c == '"' || c == '\\') text += '\\';
      text += c;
    }
    text += '"';
  }
  return text;
}

bool IsJavaScriptMimeType(std::string_view essence) {
  static constexpr auto kTypes = std::to_array<std::string_view>(
      {"text/javascript", "application/javascript", "application/ecmascript", "application/x-ecmascript",
       "application/x-javascript", "text/ecmascript", "text/javascript1.0", "text/javascript1.1", "text/javascript1.2",
       "text/javascript1.3", "text/javascript1.4", "text/javascript1.5", "text/jscript", "text/livescript",
       "text/x-ecmascript", "text/x-javascript"});
  return std::ranges::contains(kTypes, essence);
}

bool IsJsonMimeType(std::string_view essence) {
  return essence == "application/json" || essence == "text/json" || essence.ends_with("+json");
}

bool IsXmlMimeType(std::string_view essence) {
  return essence == "application/xml" || essence == "text/xml" || essence.ends_with("+xml");
}

}  // namespace bulkhead
