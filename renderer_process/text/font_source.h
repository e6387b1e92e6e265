#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/unique_fd.h"

namespace bulkhead::text {

// One face of an installed font. A renderer cannot open files, so the font arrives as a descriptor.
struct FontFile {
  uint32_t id = 0;  // The same for every answer that names this face.
  int face_index = 0;
  UniqueFd fd;
};

// Where installed fonts come from. Each call blocks on the browser process, so FontCache remembers the answers.
class FontSource {
 public:
  virtual ~FontSource() = default;

  // The nearest face of `family` (UTF-8), or nothing if that family is not installed. `weight` is CSS's, 1 to 1000.
  virtual std::optional<FontFile> MatchFamily(std::string_view family, int weight, bool italic) = 0;

  // A face that has `character`, preferring those made for `language` (a BCP 47 tag, or empty).
  virtual std::optional<FontFile> MatchCharacter(char32_t character, std::string_view language) = 0;
};

}  // namespace bulkhead::text
