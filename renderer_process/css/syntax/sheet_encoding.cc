#include "renderer_process/css/syntax/sheet_encoding.h"

#include "base/ascii.h"

namespace bulkhead::css {
namespace {

// It is no rule, but an exact pattern of bytes.
std::optional<Encoding> EncodingOfCharsetRule(std::string_view bytes) {
  constexpr std::string_view kStart = "@charset \"";
  if (!bytes.starts_with(kStart)) return std::nullopt;
  std::string_view rest = bytes.substr(0, 1024).substr(kStart.size());
  const std::optional<Encoding> encoding = Encoding::ForLabel(TakeUntil(rest, "\";"));
  if (!encoding || !rest.starts_with("\";")) return std::nullopt;
  return encoding->IsUtf16() ? Encoding::Utf8() : encoding;
}

}  // namespace

Encoding EncodingOfSheet(std::string_view bytes, std::string_view protocol_label, std::optional<Encoding> environment) {
  // Departure: editors give UTF-16 a byte order mark, so a sheet without one is not in it even if its page is.
  if (environment && environment->IsUtf16()) environment.reset();
  return Encoding::ForBom(bytes)
      .or_else([&] { return Encoding::ForLabel(protocol_label); })
      .or_else([&] { return EncodingOfCharsetRule(bytes); })
      .value_or(environment.value_or(Encoding::Utf8()));
}

}  // namespace bulkhead::css
