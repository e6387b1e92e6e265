#include "renderer_process/html/forms/multipart.h"

#include <algorithm>
#include <functional>

namespace bulkhead::html {
namespace {

std::string WithCrLf(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) ++at;
    result += text[at] == '\r' || text[at] == '\n' ? "\r\n" : text.substr(at, 1);
  }
  return result;
}

std::string QuoteFieldName(std::string_view name) {
  std::string quoted = "\"";
  for (const char& c : name)
    quoted += c == '\n' ? "%0A" : c == '\r' ? "%0D" : c == '"' ? "%22" : std::string_view(&c, 1);
  return quoted + '"';
}

}  // namespace

std::string EncodeMultipart(std::span<const FormPart> parts, std::string_view boundary) {
  std::string body;
  for (const FormPart& part : parts) {
    body.append("--").append(boundary) +=
        "\r\nContent-Disposition: form-data; name=" + QuoteFieldName(WithCrLf(part.name));
    if (part.file_name) {
      body += "; filename=" + QuoteFieldName(*part.file_name);
      body.append("\r\nContent-Type: ").append(part.file_type.empty() ? "application/octet-stream" : part.file_type);
      body.append("\r\n\r\n").append(part.value);
    } else {
      body += "\r\n\r\n" + WithCrLf(part.value);
    }
    body += "\r\n";
  }
  return body.append("--").append(boundary).append("--\r\n");
}

std::string ChooseBoundary(std::span<const FormPart> parts) {
  // It comes from the content, so content that is made to hold it would have to hold its own hash.
  size_t hash = 0;
  for (const FormPart& part : parts) hash = hash * 31 + std::hash<std::string_view>()(part.value);
  for (;; ++hash) {
    std::string boundary = "----FormBoundary" + std::to_string(hash);
    if (std::ranges::none_of(parts, [&](const FormPart& part) { return part.value.contains(boundary); }))
      return boundary;
  }
}

}  // namespace bulkhead::html
