#include "base/url/host.h"

#include <arpa/inet.h>
#include <unicode/bytestream.h>
#include <unicode/idna.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "base/ascii.h"
#include "base/url/percent_encoding.h"

namespace bulkhead {
namespace {

bool IsForbiddenHostByte(char c) { return c == '\0' || std::string_view("\t\n\r #/:<>?@[\\]^|").contains(c); }
bool IsForbiddenDomainByte(char c) { return IsForbiddenHostByte(c) || c < ' ' || c == '%' || c == 0x7F; }

// Decimal, octal or hexadecimal. One that overflows is still a number, and too large for any address.
// https://url.spec.whatwg.org/#ipv4-number-parser
std::optional<uint64_t> ParseIpv4Number(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const int radix = text.starts_with("0x") ? 16 : text.starts_with('0') ? 8 : 10;
  if (radix == 16) text.remove_prefix(2);
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value, radix);
  if (end != text.end()) return std::nullopt;
  return error == std::errc::result_out_of_range ? UINT64_MAX : value;
}

// https://url.spec.whatwg.org/#ends-in-a-number-checker
bool EndsInANumber(std::string_view domain) {
  if (domain.ends_with('.')) domain.remove_suffix(1);
  const std::string_view last = domain.substr(domain.rfind('.') + 1);
  return (!last.empty() && std::ranges::all_of(last, IsAsciiDigit)) || ParseIpv4Number(last);
}

// https://url.spec.whatwg.org/#concept-ipv4-parser
std::optional<std::string> CanonicalizeIpv4(std::string_view text) {
  if (text.ends_with('.')) text.remove_suffix(1);
  const std::vector<std::string_view> parts = Split(text, '.');
  if (parts.size() > 4) return std::nullopt;
  uint64_t address = 0;
  for (size_t i = 0; i < parts.size(); ++i) {
    // The last part fills all the bytes that are left.
    const size_t bits = i + 1 == parts.size() ? 32 - 8 * i : 8;
    const std::optional<uint64_t> number = ParseIpv4Number(parts[i]);
    if (!number || *number >> bits) return std::nullopt;
    address = address << bits | *number;
  }
  return inet_ntoa({.s_addr = htonl(address)});
}

// inet_pton() accepts the standard's grammar, but inet_ntop() would write some addresses with dots.
// https://url.spec.whatwg.org/#concept-ipv6-serializer
std::optional<std::string> CanonicalizeIpv6(std::string_view text) {
  std::array<uint16_t, 8> pieces{};
  if (text.contains('\0') || inet_pton(AF_INET6, std::string(text).c_str(), pieces.data()) != 1) return std::nullopt;
  // The first of the longest runs of two or more zeros becomes "::".
  size_t run_start = pieces.size();
  size_t run_length = 1;
  for (size_t i = 0, length = 0; i < pieces.size(); ++i) {
    length = pieces[i] ? 0 : length + 1;
    if (length > run_length) std::tie(run_start, run_length) = std::pair(i + 1 - length, length);
  }
  std::string result = "[";
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (i == run_start) {
      result += i == 0 ? "::" : ":";
      i += run_length - 1;
      continue;
    }
    std::array<char, 4> digits{};
    result.append(digits.data(), std::to_chars(digits.begin(), digits.end(), ntohs(pieces[i]), 16).ptr);
    if (i + 1 < pieces.size()) result += ':';
  }
  return result + ']';
}

// https://url.spec.whatwg.org/#concept-domain-to-ascii
std::optional<std::string> DomainToAscii(const std::string& domain) {
  if (IsAscii(domain)) return ToAsciiLower(domain);
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::IDNA> idna(
      icu::IDNA::createUTS46Instance(UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ | UIDNA_NONTRANSITIONAL_TO_ASCII, status));
  if (U_FAILURE(status)) return std::nullopt;
  std::string ascii;
  icu::StringByteSink<std::string> sink(&ascii);
  icu::IDNAInfo info;
  idna->nameToASCII_UTF8(domain, sink, info, status);
  // The URL standard turns off the checks of hyphens and of lengths, for which ICU has no option.
  constexpr uint32_t kIgnored = UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG |
                                UIDNA_ERROR_DOMAIN_NAME_TOO_LONG | UIDNA_ERROR_LEADING_HYPHEN |
                                UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;
  if (U_FAILURE(status) || (info.getErrors() & ~kIgnored)) return std::nullopt;
  return ascii;
}

}  // namespace

std::optional<std::string> CanonicalizeHost(std::string_view input, bool is_opaque) {
  if (input.starts_with('[')) {
    return input.ends_with(']') ? CanonicalizeIpv6(input.substr(1, input.size() - 2)) : std::nullopt;
  }
  if (is_opaque) {
    if (std::ranges::any_of(input, IsForbiddenHostByte)) return std::nullopt;
    return PercentEncode(input, kC0ControlSet);
  }
  std::optional<std::string> domain = DomainToAscii(PercentDecode(input));
  if (!domain || domain->empty() || std::ranges::any_of(*domain, IsForbiddenDomainByte)) return std::nullopt;
  return EndsInANumber(*domain) ? CanonicalizeIpv4(*domain) : domain;
}

bool IsIpAddress(std::string_view host) { return host.starts_with('[') || EndsInANumber(host); }

}  // namespace bulkhead
