#include "renderer_process/html/parser/input_stream.h"

#include <algorithm>
#include <span>
#include <utility>

namespace bulkhead::html {
namespace {

// A loop with no early exit, which compilers vectorize.
uint32_t CountOf(std::span<const char16_t> text, char16_t wanted) {
  uint32_t count = 0;
  for (const char16_t c : text) count += c == wanted;
  return count;
}

bool HasCarriageReturn(DomStringView text) {
  return text.IsLatin1() ? text.Contains('\r') : CountOf(text.Utf16Units(), '\r') > 0;
}

}  // namespace

void InputStream::Append(DomStringView text) {
  if (text.empty()) return;
  // Dropping what was read only once it is the larger part moves each character a bounded number of times.
  if (read_ > buffer_.size() / 2) {
    Position();
    buffer_.erase(0, read_);
    counted_ -= std::exchange(read_, 0);
  }
  const size_t start = buffer_.size();
  buffer_.resize_and_overwrite(start + text.size(), [&](char16_t* characters, size_t) {
    text.Visit([&](auto units) { std::ranges::copy(units, characters + start); });
    return start + text.size();
  });
  if (after_carriage_return_ || HasCarriageReturn(text)) NormalizeNewlines(start);
}

void InputStream::NormalizeNewlines(size_t from) {
  size_t kept = from;
  for (const char16_t c : std::u16string_view(buffer_).substr(from)) {
    const bool ends_pair = std::exchange(after_carriage_return_, c == '\r') && c == '\n';
    if (!ends_pair) buffer_[kept++] = c == '\r' ? u'\n' : c;
  }
  buffer_.resize(kept);
}

void InputStream::Prepend(std::u16string_view text) {
  Position();
  if (text.size() > read_) {
    // The spare room serves later calls, so that a page of many small writes does not move its text for each.
    const size_t room = text.size() + buffer_.size() / 8;
    buffer_.insert(0, room, u' ');
    read_ += room;
    counted_ += room;
  }
  read_ -= text.size();
  std::ranges::copy(text, buffer_.begin() + read_);
}

TextPosition InputStream::Position() {
  if (counted_ >= read_) return position_;
  const std::u16string_view text = std::u16string_view(buffer_).substr(counted_, read_ - counted_);
  if (const size_t lines = CountOf(text, '\n')) {
    position_.line += lines;
    position_.column = text.size() - text.rfind(u'\n') - 1;
  } else {
    position_.column += text.size();
  }
  counted_ = read_;
  return position_;
}

}  // namespace bulkhead::html
