#include "browser_process/downloads/file_name.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/unicode.h"
#include "base/url/percent_encoding.h"

namespace bulkhead::browser {
namespace {

std::string NameInDisposition(std::string_view header) {
  std::string plain;
  for (TakeUntil(header, ";"); !header.empty(); TakeUntil(header, ";")) {
    header.remove_prefix(1);
    const std::string parameter = ToAsciiLower(TrimAsciiWhitespace(TakeUntil(header, "=;")));
    if (!header.starts_with('=')) continue;
    header = TrimAsciiWhitespace(header.substr(1));
    std::string value = header.starts_with('"') ? TakeHttpQuotedString(header)
                                                : std::string(TrimAsciiWhitespace(TakeUntil(header, ";")));
    if (parameter == "filename") plain = PercentDecode(value);
    // As in UTF-8'en'caf%C3%A9. https://www.rfc-editor.org/rfc/rfc8187
    const std::vector<std::string_view> parts = Split(value, '\'');
    if (parameter != "filename*" || parts.size() != 3) continue;
    if (const std::optional<Encoding> encoding = Encoding::ForLabel(parts[0]))
      return Utf16ToUtf8(encoding->Decode(PercentDecode(parts[2])));
  }
  return plain;
}

std::string MakeNameSafe(std::string_view unsafe) {
  // Room is left for " (99)" and ".part" within the 255 bytes that file systems allow.
  constexpr size_t kMaxLength = 200;
  std::string name =
      Utf16ToUtf8(Encoding::Utf8().Decode(unsafe.substr(unsafe.size() - std::min(unsafe.size(), kMaxLength))));
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' ' || c == 0x7F || c == '/' || c == '\\'; }, '_');
  return std::string(Trim(name, ". "));
}

}  // namespace

bool IsAttachment(const HttpHeaders& headers) {
  const std::string header = headers.Get("Content-Disposition").value_or("");
  std::string_view rest = header;
  const std::string_view type = TrimAsciiWhitespace(TakeUntil(rest, ";"));
  return IsHttpToken(type) && !EqualsIgnoringAsciiCase(type, "inline");
}

std::string SuggestFileName(const HttpHeaders& headers, std::string_view attribute, const Url& url) {
  const std::string& path = url.Pathname();
  const std::string in_url = url.Record().has_opaque_path ? "" : PercentDecode(path.substr(path.rfind('/') + 1));
  for (const std::string& candidate :
       {NameInDisposition(headers.Get("Content-Disposition").value_or("")), std::string(attribute), in_url}) {
    if (std::string name = MakeNameSafe(candidate); !name.empty()) return name;
  }
  return "download";
}

}  // namespace bulkhead::browser
