#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead {

struct HttpHeader {
  std::string name;
  std::string value;
};

// Names keep their case and order, and are compared without case. Names and values are bytes, not UTF-8.
// https://fetch.spec.whatwg.org/#concept-header-list
class HttpHeaders {
 public:
  bool Has(std::string_view name) const;
  // All values of that name, joined by ", ".
  std::optional<std::string> Get(std::string_view name) const;
  // https://fetch.spec.whatwg.org/#concept-header-list-get-decode-split
  std::vector<std::string> GetAndSplit(std::string_view name) const;

  void Append(std::string_view name, std::string_view value);
  void Set(std::string_view name, std::string_view value);
  void Remove(std::string_view name);

  auto begin() const { return headers_.begin(); }
  auto end() const { return headers_.end(); }
  bool empty() const { return headers_.empty(); }

 private:
  std::vector<HttpHeader> headers_;
};

inline constexpr std::string_view kHttpWhitespace = " \t\r\n";

// A header's name, a method, or a part of a MIME type.
bool IsHttpToken(std::string_view text);
// It has no NUL or line break, and no whitespace at either end.
bool IsHeaderValue(std::string_view value);

// Takes a string from `input`, which starts with its opening quote, and returns it without quotes and escapes.
// https://fetch.spec.whatwg.org/#collect-an-http-quoted-string
std::string TakeHttpQuotedString(std::string_view& input);

// What a page may not send or read. https://fetch.spec.whatwg.org/#forbidden-request-header
bool IsForbiddenMethod(std::string_view method);
bool IsForbiddenRequestHeader(std::string_view name, std::string_view value);
bool IsForbiddenResponseHeader(std::string_view name);

// What a page may send to another origin unasked. https://fetch.spec.whatwg.org/#cors-safelisted-request-header
bool IsCorsSafelistedMethod(std::string_view method);
bool IsCorsSafelistedRequestHeader(std::string_view name, std::string_view value);

// "bytes=5-9", "bytes=5-" or, for the last five, "bytes=-5".
// https://fetch.spec.whatwg.org/#simple-range-header-value
struct ByteRange {
  static std::optional<ByteRange> Parse(std::string_view value, bool allows_whitespace);

  std::optional<uint64_t> first;
  std::optional<uint64_t> last;
};

// Upper-cases the six classic methods. https://fetch.spec.whatwg.org/#concept-method-normalize
std::string NormalizeMethod(std::string_view method);

}  // namespace bulkhead
