#include "renderer_process/web/fetch/form_data_parser.h"

#include <optional>
#include <string>
#include <utility>

#include "base/ascii.h"
#include "base/http/headers.h"
#include "base/url/form_encoding.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::web {
namespace {

bool TakePrefix(std::string_view& text, std::string_view prefix) {
  const bool has_prefix = text.starts_with(prefix);
  if (has_prefix) text.remove_prefix(prefix.size());
  return has_prefix;
}

std::string AsValidUtf8(std::string_view bytes) { return DomString::FromUtf8(bytes).ToUtf8(); }

// Browsers escape three characters of a name, and in this way.
std::string UnescapeFieldName(std::string_view text) {
  std::string name;
  while (!text.empty()) {
    if (TakePrefix(text, "%22")) {
      name += '"';
    } else if (TakePrefix(text, "%0A")) {
      name += '\n';
    } else if (TakePrefix(text, "%0D")) {
      name += '\r';
    } else {
      name += text.front();
      text.remove_prefix(1);
    }
  }
  return AsValidUtf8(name);
}

// https://www.rfc-editor.org/rfc/rfc7578#section-4
bool AppendPart(std::string_view part, FormData& form) {
  HttpHeaders headers;
  while (!TakePrefix(part, "\r\n")) {
    std::string_view line = TakeUntil(part, "\r");
    const std::string_view name = TakeUntil(line, ":");
    if (!TakePrefix(line, ":") || !TakePrefix(part, "\r\n")) return false;
    headers.Append(name, Trim(line, kHttpWhitespace));
  }
  // Its parameters are written as a MIME type's are.
  const std::optional<MimeType> disposition = MimeType::Parse("x/" + headers.Get("Content-Disposition").value_or(""));
  if (!disposition || disposition->Essence() != "x/form-data" || !disposition->Parameter("name")) return false;
  std::string name = UnescapeFieldName(*disposition->Parameter("name"));
  if (const std::optional<std::string_view> file_name = disposition->Parameter("filename")) {
    Blob* contents = Make<Blob>(std::string(part), headers.Get("Content-Type").value_or("text/plain"));
    form.Append(std::move(name), contents, UnescapeFieldName(*file_name));
  } else {
    form.Append(std::move(name), AsValidUtf8(part), std::nullopt);
  }
  return true;
}

// https://www.rfc-editor.org/rfc/rfc2046#section-5.1.1
bool AppendParts(std::string_view body, std::string_view boundary, FormData& form) {
  constexpr size_t kMaxBoundaryLength = 256;
  if (boundary.empty() || boundary.size() > kMaxBoundaryLength) return false;
  const std::string delimiter = "\r\n--" + std::string(boundary);
  if (!TakePrefix(body, std::string_view(delimiter).substr(2))) {
    const size_t preamble = body.find(delimiter);
    if (preamble == std::string_view::npos) return false;
    body.remove_prefix(preamble + delimiter.size());
  }
  while (!TakePrefix(body, "--")) {
    while (TakePrefix(body, " ") || TakePrefix(body, "\t")) continue;
    if (!TakePrefix(body, "\r\n")) return false;
    const size_t end = body.find(delimiter);
    if (end == std::string_view::npos || !AppendPart(body.substr(0, end), form)) return false;
    body.remove_prefix(end + delimiter.size());
  }
  return body.empty() || body.starts_with("\r\n");
}

}  // namespace

FormData* ParseFormData(const MimeType& type, std::string_view body) {
  auto* form = Make<FormData>();
  if (type.Essence() == "multipart/form-data")
    return AppendParts(body, type.Parameter("boundary").value_or(""), *form) ? form : nullptr;
  if (type.Essence() != "application/x-www-form-urlencoded") return nullptr;
  for (auto& [name, value] : ParseFormUrlEncoded(body)) form->Append(std::move(name), std::move(value), std::nullopt);
  return form;
}

}  // namespace bulkhead::web
