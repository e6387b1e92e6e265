#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "renderer_process/platform/dom_string.h"

namespace bulkhead::html {

// Counted from 0.
struct TextPosition {
  uint32_t line = 0;
  uint32_t column = 0;
};

// The text that the tokenizer has yet to read, with its newlines normalized.
// https://html.spec.whatwg.org/#preprocessing-the-input-stream
class InputStream {
 public:
  void Append(DomStringView text);
  // Puts text from document.write() in front. It does not count towards Position().
  void Prepend(std::u16string_view text);
  void Close() { closed_ = true; }
  bool IsClosed() const { return closed_; }

  std::u16string_view Unread() const { return std::u16string_view(buffer_).substr(read_); }
  void Advance(size_t count) { read_ += count; }
  // Lines are counted only on demand, which keeps that work out of the tokenizer's loops.
  TextPosition Position();

 private:
  void NormalizeNewlines(size_t from);

  std::u16string buffer_;
  size_t read_ = 0;
  size_t counted_ = 0;  // `position_` is that of this offset.
  TextPosition position_;
  bool after_carriage_return_ = false;
  bool closed_ = false;
};

}  // namespace bulkhead::html
