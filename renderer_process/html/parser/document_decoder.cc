#include "renderer_process/html/parser/document_decoder.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"

namespace bulkhead::html {

DomStringView DocumentDecoder::Decode(std::string_view bytes, bool at_end) {
  text_.clear();
  if (decoder_) {
    Convert(bytes, at_end);
    return text_;
  }

  head_ += bytes;
  const std::string_view held = std::string_view(head_).substr(passed_);
  if (const std::optional<Encoding> encoding = Sniff(at_end)) {
    decoder_.emplace(*encoding, passed_ == 0 ? TextDecoder::Bom::kStrip : TextDecoder::Bom::kKeep);
    Convert(held, at_end);
    head_ = {};
    return text_;
  }
  if (declared_ || syntax_ == Syntax::kXml) return {};

  // Every encoding that a <meta> can name agrees on ASCII, short of ISO-2022-JP's escapes. So that much need not wait.
  const size_t length = std::ranges::find_if(held, [](char c) { return !IsAscii(c) || c == '\x1B'; }) - held.begin();
  passed_ += length;
  return DomStringView::Latin1(held.substr(0, length));
}

// Bytes that are valid UTF-8 are hardly ever anything else. Any bytes are valid in the other fallbacks.
void DocumentDecoder::Convert(std::string_view bytes, bool at_end) {
  const bool is_valid = decoder_->Decode(bytes, at_end, text_);
  is_doubtful_ = is_doubtful_ || !is_valid || (is_undeclared_ && fallback_ != Encoding::Utf8() && !IsAscii(bytes));
}

std::optional<Encoding> DocumentDecoder::Sniff(bool at_end) {
  if (const std::optional<Encoding> encoding = Encoding::ForBom(head_)) return encoding;
  if (head_.size() < 3 && !at_end) return std::nullopt;
  if (declared_) return declared_;
  constexpr size_t kLongestXmlDeclaration = 1024;
  if (syntax_ == Syntax::kXml && !head_.contains('>') && head_.size() <= kLongestXmlDeclaration && !at_end)
    return std::nullopt;
  if (syntax_ == Syntax::kHtml && !prescan_.Scan(head_) && !at_end) return std::nullopt;
  const std::optional<Encoding> found =
      syntax_ == Syntax::kText ? std::nullopt : prescan_.Found().or_else([&] { return XmlDeclarationEncoding(head_); });
  is_undeclared_ = !found;
  return found.value_or(fallback_);
}

}  // namespace bulkhead::html
