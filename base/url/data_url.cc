#include "base/url/data_url.h"

#include "base/ascii.h"
#include "base/base64.h"
#include "base/url/percent_encoding.h"

namespace bulkhead {

// https://fetch.spec.whatwg.org/#data-url-processor
std::optional<DataUrl> DataUrl::Process(const Url& url) {
  // 1-10. A type, a comma and a body.
  std::string_view input = url.HrefWithoutFragment().substr(url.Protocol().size());
  std::string_view type = TrimAsciiWhitespace(TakeUntil(input, ","));
  if (input.empty()) return std::nullopt;
  std::optional<std::string> body = PercentDecode(input.substr(1));
  // 11. The last parameter may say that the body is in base64.
  const size_t semicolon = type.rfind(';');
  if (semicolon != std::string_view::npos && EqualsIgnoringAsciiCase(Trim(type.substr(semicolon + 1), " "), "base64")) {
    body = ForgivingBase64Decode(*body);
    if (!body) return std::nullopt;
    type = type.substr(0, semicolon);
  }
  // 12-15. Text is the default.
  std::optional<MimeType> mime_type = MimeType::Parse((type.starts_with(';') ? "text/plain" : "") + std::string(type));
  if (!mime_type) mime_type = MimeType::Parse("text/plain;charset=US-ASCII");
  return DataUrl{std::move(*mime_type), std::move(*body)};
}

}  // namespace bulkhead
