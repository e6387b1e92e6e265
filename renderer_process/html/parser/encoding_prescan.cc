#include "renderer_process/html/parser/encoding_prescan.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/ascii.h"

namespace bulkhead::html {
namespace {

constexpr size_t kAlwaysScanned = 1024;
constexpr size_t kMostScanned = 256 * 1024;
constexpr std::string_view kPrescanSpaces = "\t\n\f\r ";
constexpr auto kTextElementsOfHead = std::to_array<std::string_view>({"script", "style", "title", "noscript"});
constexpr auto kOtherElementsOfHead =
    std::to_array<std::string_view>({"html", "head", "base", "link", "meta", "object"});

// https://html.spec.whatwg.org/#algorithm-for-extracting-a-character-encoding-from-a-meta-element
std::optional<Encoding> EncodingAfter(std::string_view name, std::string_view content) {
  do {
    const size_t keyword = content.find(name);
    if (keyword == std::string_view::npos) return std::nullopt;
    content = TrimAsciiWhitespace(content.substr(keyword + name.size()));
  } while (!content.starts_with('='));
  content = TrimAsciiWhitespace(content.substr(1));
  if (!content.starts_with('"') && !content.starts_with('\''))
    return Encoding::ForLabel(TakeUntil(content, "\t\n\f\r ;"));
  const size_t close = content.find(content.front(), 1);
  return close == std::string_view::npos ? std::nullopt : Encoding::ForLabel(content.substr(1, close - 1));
}

}  // namespace

std::optional<Encoding> XmlDeclarationEncoding(std::string_view bytes) {
  constexpr std::string_view kKeyword = "encoding";
  const auto is_blank = [](unsigned char c) { return c <= ' '; };
  if (!bytes.starts_with("<?xml") || !bytes.contains('>')) return std::nullopt;
  std::string_view rest = TakeUntil(bytes, ">");
  const auto take = [&](std::string_view choices) {
    rest.remove_prefix(std::ranges::find_if_not(rest, is_blank) - rest.begin());
    return !rest.empty() && choices.contains(rest.front()) ? std::exchange(rest, rest.substr(1)).front() : '\0';
  };
  if (!rest.contains(kKeyword)) return std::nullopt;
  rest.remove_prefix(rest.find(kKeyword) + kKeyword.size());
  const char quote = take("=") ? take("\"'") : '\0';
  const std::string_view label = rest.substr(0, rest.find(quote));
  if (!quote || label == rest || std::ranges::any_of(label, is_blank)) return std::nullopt;
  const std::optional<Encoding> encoding = Encoding::ForLabel(label);
  return encoding && encoding->IsUtf16() ? Encoding::Utf8() : encoding;
}

bool EncodingPrescan::Scan(std::string_view bytes) {
  while (!found_ && scanned_ < (left_head_ ? kAlwaysScanned : kMostScanned)) {
    rest_ = bytes.substr(scanned_);
    if (!ReadMarkup()) return bytes.size() >= kMostScanned;
    scanned_ = bytes.size() - rest_.size();
  }
  return true;
}

bool EncodingPrescan::ReadMarkup() {
  if (rest_.empty()) return false;
  if (rest_.front() != '<') {
    TakeUntil(rest_, "<");
    return true;
  }
  if (rest_.size() < 6) return false;
  if (rest_.starts_with("<!--")) {
    rest_.remove_prefix(2);
    return SkipPast("-->");
  }
  if (StartsWithIgnoringAsciiCase(rest_, "<meta") && (IsAsciiWhitespace(rest_[5]) || rest_[5] == '/'))
    return ReadMeta();
  if (IsAsciiAlpha(rest_[rest_[1] == '/' ? 2 : 1])) return ReadTag();
  return SkipPast(std::string_view("!/?").contains(rest_[1]) ? ">" : "<");
}

bool EncodingPrescan::ReadMeta() {
  rest_.remove_prefix(5);
  std::vector<RawAttribute> attributes;
  while (std::optional<RawAttribute> attribute = ReadAttribute()) attributes.push_back(*std::move(attribute));
  if (rest_.empty()) return false;

  const auto value_of = [&](std::string_view name) -> const std::string* {
    const auto found = std::ranges::find(attributes, name, &RawAttribute::name);
    return found == attributes.end() ? nullptr : &found->value;
  };
  if (const std::string* charset = value_of("charset")) {
    found_ = Encoding::ForLabel(*charset);
  } else if (value_of("content") && value_of("http-equiv") && *value_of("http-equiv") == "content-type") {
    found_ = EncodingAfter("charset", *value_of("content"));
  }
  // What could be read as ASCII is not UTF-16.
  if (found_ && found_->IsUtf16()) found_ = Encoding::Utf8();
  if (found_ && found_->Name() == "x-user-defined") found_ = Encoding::Windows1252();
  return true;
}

bool EncodingPrescan::ReadTag() {
  const bool is_end_tag = rest_[1] == '/';
  rest_.remove_prefix(is_end_tag ? 2 : 1);
  const std::string name = ToAsciiLower(TakeUntil(rest_, "\t\n\f\r >"));
  while (ReadAttribute()) {
  }
  if (rest_.empty()) return false;

  if (is_end_tag) {
    if (name == text_element_) text_element_.clear();
    left_head_ = left_head_ || (name == "head" && text_element_.empty());
  } else if (text_element_.empty()) {
    if (std::ranges::contains(kTextElementsOfHead, name)) text_element_ = name;
    left_head_ = left_head_ || (text_element_.empty() && !std::ranges::contains(kOtherElementsOfHead, name));
  }
  return true;
}

bool EncodingPrescan::SkipPast(std::string_view terminator) {
  const size_t at = rest_.find(terminator);
  if (at != std::string_view::npos) rest_.remove_prefix(at + terminator.size());
  return at != std::string_view::npos;
}

// Absent at the end of the tag or of the input. https://html.spec.whatwg.org/#concept-get-attributes-when-sniffing
std::optional<EncodingPrescan::RawAttribute> EncodingPrescan::ReadAttribute() {
  SkipAny("\t\n\f\r /");
  if (rest_.empty() || rest_.front() == '>') return std::nullopt;
  RawAttribute attribute = {.name = {ToAsciiLower(rest_.front())}, .value = {}};
  rest_.remove_prefix(1);
  attribute.name += ToAsciiLower(TakeUntil(rest_, "\t\n\f\r />="));
  SkipAny(kPrescanSpaces);
  if (!rest_.starts_with('=')) return attribute;
  rest_.remove_prefix(1);
  SkipAny(kPrescanSpaces);
  if (rest_.starts_with('"') || rest_.starts_with('\'')) {
    const std::string_view quote = rest_.substr(0, 1);
    rest_.remove_prefix(1);
    attribute.value = ToAsciiLower(TakeUntil(rest_, quote));
    SkipPast(quote);
  } else {
    attribute.value = ToAsciiLower(TakeUntil(rest_, "\t\n\f\r >"));
  }
  return attribute;
}

void EncodingPrescan::SkipAny(std::string_view characters) {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(characters), rest_.size()));
}

}  // namespace bulkhead::html
