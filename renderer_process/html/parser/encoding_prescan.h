#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/encoding.h"

namespace bulkhead::html {

// What `<?xml ... encoding="..."?>` at the very start names.
// https://html.spec.whatwg.org/#concept-get-xml-encoding-when-sniffing
std::optional<Encoding> XmlDeclarationEncoding(std::string_view bytes);

// Looks through a document's first bytes for a <meta> that names their encoding.
// https://html.spec.whatwg.org/#prescan-a-byte-stream-to-determine-its-encoding
// The standard stops after 1024 bytes, and reloads the page if the parser meets such a <meta> later. Like Chromium, we
// never reload, and instead read on for as long as the head lasts.
class EncodingPrescan {
 public:
  // `bytes` are all that have arrived, from the first. True once there is no use in looking further.
  bool Scan(std::string_view bytes);
  std::optional<Encoding> Found() const { return found_; }

 private:
  struct RawAttribute {
    std::string name;
    std::string value;
  };

  // These return false if the input ends inside what they read.
  bool ReadMarkup();
  bool ReadMeta();
  bool ReadTag();
  bool SkipPast(std::string_view terminator);
  std::optional<RawAttribute> ReadAttribute();
  void SkipAny(std::string_view characters);

  std::string_view rest_;
  size_t scanned_ = 0;
  std::optional<Encoding> found_;
  std::string text_element_;  // The <script>, <style> or the like whose content this is. A tag in there is no tag.
  bool left_head_ = false;
};

}  // namespace bulkhead::html
