#include "renderer_process/html/parser/document_decoder.h"

#include <algorithm>
#include <utility>

#include "base/ascii.h"

namespace bulkhead::html {

DomStringView DocumentDecoder::Decode(std::string_view bytes, bool at_end) {
  text_.clear();
  if (decoder_) {
    decoder_->Decode(bytes, at_end, text_);
    return text_;
  }

  head_ += bytes;
  const std::string_view held = std::string_view(head_).substr(passed_);
  if (const std::optional<Encoding> encoding = Sniff(at_end)) {
    decoder_.emplace(*encoding, passed_ == 0 ? TextDecoder::Bom::kStrip : TextDecoder::Bom::kKeep);
    decoder_->Decode(held, at_end, text_);
    head_ = {};
    return text_;
  }
  if (declared_ || syntax_ == Syntax::kXml) return {};

  // Every encoding that a <meta> can name agrees on ASCII, short of ISO-2022-JP's escapes. So that much need not wait.
  const size_t length = std::ranges::find_if(held, [](char c) { return !IsAscii(c) || c == '\x1B'; }) - held.begin();
  passed_ += length;
  return DomStringView::Latin1(held.substr(0, length));
}

std::optional<Encoding> DocumentDecoder::Sniff(bool at_end) {
  if (const std::optional<Encoding> encoding = Encoding::ForBom(head_)) return encoding;
  if (head_.size() < 3 && !at_end) return std::nullopt;
  if (declared_ || syntax_ == Syntax::kText) return declared_.value_or(fallback_);
  fallback_ = XmlDeclarationEncoding(head_).value_or(fallback_);
  constexpr size_t kLongestXmlDeclaration = 1024;
  if (syntax_ == Syntax::kXml)
    return head_.contains('>') || head_.size() > kLongestXmlDeclaration || at_end ? std::optional(fallback_)
                                                                                  : std::nullopt;
  if (!prescan_.Scan(head_) && !at_end) return std::nullopt;
  return prescan_.Found().value_or(fallback_);
}

}  // namespace bulkhead::html
