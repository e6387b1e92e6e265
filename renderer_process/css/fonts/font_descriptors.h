#pragma once

// What stands in a @font-face rule. https://drafts.csswg.org/css-fonts-4/#font-face-rule

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/url/url.h"
#include "renderer_process/css/computed_style.h"
#include "renderer_process/css/syntax/token_stream.h"
#include "renderer_process/text/web_face.h"

namespace bulkhead::css {

// A descriptor other than `src`.
struct FontDescriptor {
  std::string_view name;
  const char* attribute;  // What script calls it.
  std::string_view initial;
  // False if the value is invalid, and `face` may then have changed.
  bool (*parse)(TokenStream& value, text::WebFace& face);
};
inline constexpr size_t kFontDescriptorCount = 12;
// The first is the family.
const std::array<FontDescriptor, kFontDescriptorCount>& FontDescriptors();

struct FontFaceSource {
  std::optional<Url> url;
  std::string local_name;  // Without a URL.
};

// Leaves out those in a format that cannot be used. Absent if there is no valid one.
std::optional<std::vector<FontFaceSource>> ParseFontSources(TokenStream value, const Url* base_url);

// The style that a value of the `font` shorthand gives, as a canvas and document.fonts take it. Null if it is invalid.
StylePtr ParseFontShorthand(std::string text, const ComputedStyle& parent);

}  // namespace bulkhead::css
