#include "network_service/policy/opaque_response_blocking.h"

#include "base/ascii.h"
#include "base/http/mime_sniffing.h"
#include "base/http/mime_type.h"

namespace bulkhead::network {
namespace {

std::string EssenceOf(const HttpHeaders& headers) {
  const std::optional<MimeType> type = MimeType::Extract(headers);
  return type ? type->Essence() : "";
}

// No script starts with "<", but for the HTML comment that old ones hid in, which runs to the end of its line.
bool StartsLikeMarkup(std::string_view text) {
  while (text.starts_with("<!--")) {
    const size_t end = text.find("-->");
    if (end == std::string_view::npos) return false;
    text = TrimAsciiWhitespace(text.substr(end + 3));
  }
  return text.starts_with('<');
}

// {"name": is a syntax error in a script. So are the prefixes that servers put before JSON for that very reason.
bool StartsLikeJson(std::string_view text) {
  if (text.starts_with(")]}'") || text.starts_with("{}&&") || text.starts_with("for(;;);")) return true;
  if (!text.starts_with('{')) return false;
  text = TrimAsciiWhitespace(text.substr(1));
  if (!text.starts_with('"')) return false;
  TakeHttpQuotedString(text);
  return text.empty() || TrimAsciiWhitespace(text).starts_with(':');
}

}  // namespace

bool IsPlainlyEmbeddable(const HttpHeaders& headers) {
  const std::string type = EssenceOf(headers);
  return IsJavaScriptMimeType(type) || type == "text/css" || type.starts_with("image/");
}

bool ShouldBlockOpaqueResponse(const HttpHeaders& headers, std::string_view body_start) {
  const std::string type = EssenceOf(headers);
  const bool is_document = type == "text/html" || type == "text/plain" || IsJsonMimeType(type) || IsXmlMimeType(type);
  if (is_document && HasNoSniff(headers)) return true;
  if (ComputeMimeType({}, body_start).starts_with("image/")) return false;
  if (HasNoSniff(headers) || type == "application/pdf" || type == "application/zip" || type == "text/event-stream") {
    return true;
  }
  // Many scripts are served under a wrong type, so the body decides.
  if (body_start.starts_with("\xEF\xBB\xBF")) body_start.remove_prefix(3);
  const std::string_view text = TrimAsciiWhitespace(body_start);
  return StartsLikeMarkup(text) || StartsLikeJson(text) || (IsJsonMimeType(type) && text.starts_with('['));
}

}  // namespace bulkhead::network
