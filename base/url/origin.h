#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "base/url/url.h"

namespace bulkhead {

// https://html.spec.whatwg.org/multipage/browsers.html#concept-origin
class Origin {
 public:
  Origin() = default;  // Opaque, and the same as no origin at all.

  // That of a file: or data: URL is opaque. https://url.spec.whatwg.org/#concept-url-origin
  static Origin Of(const Url& url);
  // The opaque origin of one document, which the blank frames that it makes inherit.
  static Origin Opaque(uint32_t document_id) { return FromKey("null#" + std::to_string(document_id)); }
  static Origin FromKey(std::string key) {
    Origin origin;
    origin.key_ = std::move(key);
    return origin;
  }

  bool IsOpaque() const { return key_.empty() || key_.starts_with("null#"); }
  bool IsSameOrigin(const Origin& other) const { return !key_.empty() && key_ == other.key_; }
  // "https://example.com:8443", or "null".
  std::string Serialize() const { return IsOpaque() ? "null" : key_; }
  // The form in which it crosses to another process. Unlike the serialization, it tells opaque origins apart.
  const std::string& Key() const { return key_; }

 private:
  std::string key_;
};

}  // namespace bulkhead
