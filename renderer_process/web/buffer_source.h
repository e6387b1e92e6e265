#pragma once

#include <string>
#include <string_view>
#include <utility>

namespace bulkhead::web {

// A copy of the bytes of an ArrayBuffer, or of a view on one. https://webidl.spec.whatwg.org/#BufferSource
class BufferSource {
 public:
  BufferSource() = default;
  explicit BufferSource(std::string bytes) : bytes_(std::move(bytes)) {}

  std::string_view Bytes() const { return bytes_; }
  std::string Take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

}  // namespace bulkhead::web
