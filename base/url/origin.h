#pragma once

#include <string>

#include "base/url/url.h"

namespace bulkhead {

// https://html.spec.whatwg.org/multipage/browsers.html#concept-origin
class Origin {
 public:
  Origin() = default;  // Opaque.

  // That of a file: or data: URL is opaque. https://url.spec.whatwg.org/#concept-url-origin
  static Origin Of(const Url& url);

  bool IsOpaque() const { return serialized_.empty(); }
  // An opaque origin is the same as no other.
  bool IsSameOrigin(const Origin& other) const { return !IsOpaque() && serialized_ == other.serialized_; }
  // "https://example.com:8443", or "null".
  std::string Serialize() const { return IsOpaque() ? "null" : serialized_; }

 private:
  std::string serialized_;
};

}  // namespace bulkhead
