#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "base/unique_fd.h"

namespace bulkhead::browser {

struct MatchedFont {
  uint32_t id = 0;  // The same for every answer that names this face.
  int face_index = 0;
  UniqueFd fd;  // Read-only.
};

// Answers renderers' questions about installed fonts, on the `file` thread. It loads fontconfig on first use, so that
// a run that lays nothing out never pays for it.
class FontMatcher {
 public:
  FontMatcher();
  ~FontMatcher();

  // Loads fontconfig and its list of fonts now, while the first page is still on its way.
  void WarmUp();

  // The nearest face of `family` (UTF-8), or nothing if neither it nor a font with the same metrics is installed.
  // fontconfig's own aliases "sans", "serif" and "monospace" always match. `weight` is CSS's, 1 to 1000.
  std::optional<MatchedFont> MatchFamily(std::string_view family, int weight, bool italic);

  // A face that has `character`, preferring those made for `language` (a BCP 47 tag, or empty).
  std::optional<MatchedFont> MatchCharacter(char32_t character, std::string_view language);

 private:
  class Catalog;

  // Null if fontconfig cannot be loaded.
  Catalog* LoadCatalog();

  std::unique_ptr<Catalog> catalog_;
  bool tried_loading_ = false;
};

}  // namespace bulkhead::browser
