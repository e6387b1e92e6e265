#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/encoding.h"
#include "renderer_process/html/parser/encoding_prescan.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::html {

// Chooses a document's encoding and decodes its bytes as they arrive. The result does not depend on where they are
// split. https://html.spec.whatwg.org/#encoding-sniffing-algorithm
class DocumentDecoder {
 public:
  enum class Syntax : uint8_t { kText, kHtml, kXml };

  // A byte order mark comes first, then `declared`, then HTML's <meta>, then an XML declaration, and last `fallback`.
  DocumentDecoder(std::optional<Encoding> declared, Encoding fallback, Syntax syntax)
      : declared_(declared), fallback_(fallback), syntax_(syntax) {}

  // The text holds until the next call.
  DomStringView Decode(std::string_view bytes, bool at_end);
  // Tentative until enough bytes have arrived.
  Encoding GetEncoding() const { return decoder_ ? decoder_->GetEncoding() : declared_.value_or(fallback_); }
  // Whether nothing has named the encoding, and the bytes so far give cause to doubt the fallback.
  bool MayHaveMisread() const { return is_undeclared_ && is_doubtful_; }

 private:
  void Convert(std::string_view bytes, bool at_end);
  std::optional<Encoding> Sniff(bool at_end);

  std::optional<Encoding> declared_;
  Encoding fallback_;
  Syntax syntax_;
  bool is_undeclared_ = false;
  bool is_doubtful_ = false;
  EncodingPrescan prescan_;
  std::string head_;  // Every byte so far, until the encoding is known.
  size_t passed_ = 0;
  std::optional<TextDecoder> decoder_;
  std::u16string text_;
};

}  // namespace bulkhead::html
