#include "base/http/mime_sniffing.h"

#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "base/encoding.h"
#include "base/http/mime_type.h"
#include "base/unicode.h"

namespace bulkhead {
namespace {

struct TypeClue {
  std::string_view clue;
  std::string_view essence;
};

// A '?' stands for any byte.
constexpr auto kSignatures = std::to_array<TypeClue>({
    {"GIF87a", "image/gif"},
    {"GIF89a", "image/gif"},
    {"\x89PNG\r\n\x1A\n", "image/png"},
    {"\xFF\xD8\xFF", "image/jpeg"},
    {"RIFF????WEBPVP", "image/webp"},
    {"RIFF????WAVE", "audio/wave"},
    {"ID3", "audio/mpeg"},
    {"????ftyp", "video/mp4"},
    {"\x1A\x45\xDF\xA3", "video/webm"},
    {"\x1F\x8B\x08", "application/x-gzip"},
    {"PK\x03\x04", "application/zip"},
    {"%!PS-Adobe-", "application/postscript"},
});

constexpr auto kExtensions = std::to_array<TypeClue>({
    {"html", "text/html"},      {"htm", "text/html"},
    {"shtml", "text/html"},     {"xhtml", "application/xhtml+xml"},
    {"css", "text/css"},        {"js", "text/javascript"},
    {"mjs", "text/javascript"}, {"json", "application/json"},
    {"txt", "text/plain"},      {"md", "text/markdown"},
    {"csv", "text/csv"},        {"xml", "text/xml"},
    {"svg", "image/svg+xml"},   {"png", "image/png"},
    {"jpg", "image/jpeg"},      {"jpeg", "image/jpeg"},
    {"gif", "image/gif"},       {"webp", "image/webp"},
    {"woff2", "font/woff2"},    {"wasm", "application/wasm"},
    {"pdf", "application/pdf"}, {"xht", "application/xhtml+xml"},
});

bool StartsWithHtmlTag(std::string_view text) {
  static constexpr auto kTags =
      std::to_array<std::string_view>({"<!DOCTYPE HTML", "<HTML", "<HEAD", "<SCRIPT", "<IFRAME", "<H1", "<DIV", "<FONT",
                                       "<TABLE", "<A", "<STYLE", "<TITLE", "<B", "<BODY", "<BR", "<P", "<!--"});
  return std::ranges::any_of(kTags, [text](std::string_view tag) {
    return text.size() > tag.size() && StartsWithIgnoringAsciiCase(text, tag) &&
           (text[tag.size()] == ' ' || text[tag.size()] == '>');
  });
}

bool IsBinaryByte(unsigned char byte) { return byte < 0x20 && !IsAsciiWhitespace(byte) && byte != 0x1B; }

// https://mimesniff.spec.whatwg.org/#rules-for-identifying-an-unknown-mime-type
std::string_view IdentifyUnknownType(std::string_view start, bool allow_scriptable) {
  if (allow_scriptable) {
    const std::string_view markup = TrimAsciiWhitespace(start);
    if (StartsWithHtmlTag(markup)) return "text/html";
    if (markup.starts_with("<?xml")) return "text/xml";
    if (start.starts_with("%PDF-")) return "application/pdf";
  }
  if (Encoding::ForBom(start)) return "text/plain";
  for (const auto& [signature, essence] : kSignatures) {
    const auto matches = [](char wanted, char found) { return wanted == '?' || wanted == found; };
    if (std::ranges::equal(signature, start.substr(0, signature.size()), matches)) return essence;
  }
  return std::ranges::any_of(start, IsBinaryByte) ? "application/octet-stream" : "text/plain";
}

bool IsUnknownType(const std::optional<MimeType>& type) {
  return !type || type->Essence() == "unknown/unknown" || type->Essence() == "application/unknown";
}

// Old versions of Apache gave these exact values to any file that they did not know.
bool MayBeMislabelledBinary(const HttpHeaders& headers) {
  const std::optional<std::string> value = headers.Get("Content-Type");
  return !HasNoSniff(headers) && (value == "text/plain" || value == "text/plain; charset=ISO-8859-1" ||
                                  value == "text/plain; charset=iso-8859-1" || value == "text/plain; charset=UTF-8");
}

}  // namespace

bool HasNoSniff(const HttpHeaders& headers) {
  const std::vector<std::string> values = headers.GetAndSplit("X-Content-Type-Options");
  return !values.empty() && EqualsIgnoringAsciiCase(values.front(), "nosniff");
}

bool NeedsSniffing(const HttpHeaders& headers) {
  return IsUnknownType(MimeType::Extract(headers)) || MayBeMislabelledBinary(headers);
}

std::string ComputeMimeType(const HttpHeaders& headers, std::string_view body_start) {
  body_start = body_start.substr(0, kSniffLength);
  const std::optional<MimeType> supplied = MimeType::Extract(headers);
  if (IsUnknownType(supplied)) return std::string(IdentifyUnknownType(body_start, !HasNoSniff(headers)));
  if (MayBeMislabelledBinary(headers) && std::ranges::any_of(body_start, IsBinaryByte)) {
    return std::string(IdentifyUnknownType(body_start, false));
  }
  return supplied->Essence();
}

std::string_view MimeTypeOfExtension(std::string_view path) {
  const std::string extension = ToAsciiLower(path.substr(path.rfind('.') + 1));
  const auto known = std::ranges::find(kExtensions, extension, &TypeClue::clue);
  return known == kExtensions.end() ? "" : known->essence;
}

std::string MimeTypeOfFile(std::string_view path, std::string_view contents) {
  if (const std::string_view type = MimeTypeOfExtension(path); !type.empty()) return std::string(type);
  // Editors put a byte order mark before HTML, which must not turn it into text.
  const std::string_view head = contents.substr(0, kSniffLength);
  const std::optional<Encoding> marked = Encoding::ForBom(head);
  return std::string(IdentifyUnknownType(marked ? Utf16ToUtf8(marked->Decode(head)) : head, true));
}

}  // namespace bulkhead
