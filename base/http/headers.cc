#include "base/http/headers.h"

#include <algorithm>
#include <charconv>

#include "base/ascii.h"
#include "base/http/mime_type.h"

namespace bulkhead {
namespace {

auto HasName(std::string_view name) {
  return [name](const HttpHeader& header) { return EqualsIgnoringAsciiCase(header.name, name); };
}

bool IsOneOfIgnoringCase(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::any_of(choices,
                             [text](std::string_view choice) { return EqualsIgnoringAsciiCase(text, choice); });
}

// Splits at the commas that are outside quotes.
std::vector<std::string> SplitHeaderValue(std::string_view input) {
  std::vector<std::string> values;
  for (std::string_view whole = input;; input.remove_prefix(1), whole = input) {
    for (TakeUntil(input, "\","); input.starts_with('"'); TakeUntil(input, "\",")) TakeHttpQuotedString(input);
    values.emplace_back(Trim(whole.substr(0, whole.size() - input.size()), " \t"));
    if (input.empty()) return values;
  }
}

bool IsCorsUnsafeByte(unsigned char byte) {
  return (byte < 0x20 && byte != '\t') || std::string_view("\"():<>?@[\\]{}\x7F").contains(byte);
}

}  // namespace

bool HttpHeaders::Has(std::string_view name) const { return std::ranges::any_of(headers_, HasName(name)); }

std::optional<std::string> HttpHeaders::Get(std::string_view name) const {
  std::optional<std::string> joined;
  for (const HttpHeader& header : headers_) {
    if (!HasName(name)(header)) continue;
    if (joined) {
      joined->append(", ").append(header.value);
    } else {
      joined = header.value;
    }
  }
  return joined;
}

std::vector<std::string> HttpHeaders::GetAndSplit(std::string_view name) const {
  const std::optional<std::string> value = Get(name);
  return value ? SplitHeaderValue(*value) : std::vector<std::string>();
}

void HttpHeaders::Append(std::string_view name, std::string_view value) {
  headers_.push_back({std::string(name), std::string(value)});
}

void HttpHeaders::Set(std::string_view name, std::string_view value) {
  const auto first = std::ranges::find_if(headers_, HasName(name));
  if (first == headers_.end()) return Append(name, value);
  first->value = value;
  headers_.erase(std::remove_if(first + 1, headers_.end(), HasName(name)), headers_.end());
}

void HttpHeaders::Remove(std::string_view name) { std::erase_if(headers_, HasName(name)); }

bool IsHttpToken(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return IsAsciiAlphanumeric(c) || std::string_view("!#$%&'*+-.^_`|~").contains(c);
  });
}

bool IsHeaderValue(std::string_view value) {
  return Trim(value, " \t").size() == value.size() &&
         value.find_first_of(std::string_view("\0\r\n", 3)) == std::string_view::npos;
}

std::string TakeHttpQuotedString(std::string_view& input) {
  std::string value;
  for (input.remove_prefix(1); value += TakeUntil(input, "\"\\"), !input.empty(); input.remove_prefix(1)) {
    if (input.starts_with('"')) {
      input.remove_prefix(1);
      break;
    }
    // A backslash escapes the next character, and stands for itself at the very end.
    if (input.size() > 1) input.remove_prefix(1);
    value += input.front();
  }
  return value;
}

bool IsForbiddenMethod(std::string_view method) { return IsOneOfIgnoringCase(method, {"CONNECT", "TRACE", "TRACK"}); }

bool IsForbiddenRequestHeader(std::string_view name, std::string_view value) {
  if (IsOneOfIgnoringCase(name, {"X-HTTP-Method", "X-HTTP-Method-Override", "X-Method-Override"})) {
    return std::ranges::any_of(SplitHeaderValue(value), IsForbiddenMethod);
  }
  return StartsWithIgnoringAsciiCase(name, "Proxy-") || StartsWithIgnoringAsciiCase(name, "Sec-") ||
         IsOneOfIgnoringCase(name, {"Cookie", "Cookie2", "Set-Cookie", "Host", "Origin", "Referer", "Date", "DNT"}) ||
         IsOneOfIgnoringCase(name, {"Connection", "Content-Length", "Expect", "Keep-Alive", "TE", "Trailer",
                                    "Transfer-Encoding", "Upgrade", "Via"}) ||
         IsOneOfIgnoringCase(name, {"Accept-Charset", "Accept-Encoding", "Access-Control-Request-Headers",
                                    "Access-Control-Request-Method"});
}

bool IsForbiddenResponseHeader(std::string_view name) {
  return IsOneOfIgnoringCase(name, {"Set-Cookie", "Set-Cookie2"});
}

bool IsCorsSafelistedMethod(std::string_view method) { return method == "GET" || method == "HEAD" || method == "POST"; }

bool IsCorsSafelistedRequestHeader(std::string_view name, std::string_view value) {
  if (value.size() > 128) return false;
  if (IsOneOfIgnoringCase(name, {"Accept-Language", "Content-Language"})) {
    return std::ranges::all_of(
        value, [](char c) { return IsAsciiAlphanumeric(c) || std::string_view(" *,-.;=").contains(c); });
  }
  if (std::ranges::any_of(value, IsCorsUnsafeByte)) return false;
  if (EqualsIgnoringAsciiCase(name, "Content-Type")) {
    const std::optional<MimeType> type = MimeType::Parse(value);
    return type && IsOneOfIgnoringCase(type->Essence(),
                                       {"application/x-www-form-urlencoded", "multipart/form-data", "text/plain"});
  }
  if (EqualsIgnoringAsciiCase(name, "Range"))
    return ByteRange::Parse(value, false).value_or(ByteRange{}).first.has_value();
  return EqualsIgnoringAsciiCase(name, "Accept");
}

std::optional<ByteRange> ByteRange::Parse(std::string_view value, bool allows_whitespace) {
  const std::string_view spaces = allows_whitespace ? " \t" : "";
  if (Trim(TakeUntil(value, "="), spaces) != "bytes" || value.empty()) return std::nullopt;
  const std::vector<std::string_view> ends = Split(value.substr(1), '-');
  const auto read = [spaces](std::string_view text, std::optional<uint64_t>& number) {
    text = Trim(text, spaces);
    // One that is too large leaves this in place.
    if (!text.empty()) std::from_chars(text.data(), text.data() + text.size(), number.emplace(UINT64_MAX));
    return std::ranges::all_of(text, IsAsciiDigit);
  };
  ByteRange range;
  if (ends.size() != 2 || !read(ends[0], range.first) || !read(ends[1], range.last)) return std::nullopt;
  if (range.first ? range.last && range.first > range.last : !range.last) return std::nullopt;
  return range;
}

std::string NormalizeMethod(std::string_view method) {
  const bool is_classic = IsOneOfIgnoringCase(method, {"DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"});
  return is_classic ? ToAsciiUpper(method) : std::string(method);
}

}  // namespace bulkhead
