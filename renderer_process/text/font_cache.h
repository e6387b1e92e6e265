#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "base/font_names.h"
#include "renderer_process/text/font.h"
#include "renderer_process/text/font_source.h"

namespace bulkhead::text {

// The families to try for a generic one such as "sans-serif". They are Chromium's defaults, then the system's.
std::span<const std::string_view> FamiliesOfGeneric(std::string_view generic);

// The fonts of one renderer's main thread. Make one, and keep it for as long as that thread has documents.
class FontCache {
 public:
  explicit FontCache(FontSource& source);
  FontCache(const FontCache&) = delete;
  FontCache& operator=(const FontCache&) = delete;
  ~FontCache();

  static FontCache& Current();

  // To be tried first for a generic family, or for "standard", in the styles that are computed from now on.
  void PreferFamily(const std::string& generic, const std::string& family) { preferred_[generic] = family; }
  const std::string* PreferredFamily(const std::string& generic) const {
    return preferred_.contains(generic) ? &preferred_.at(generic) : nullptr;
  }

  // Equal descriptions share a font, and so its shaped words.
  std::shared_ptr<Font> Get(const FontDescription& description);

  // As FontSource's, but each question is asked only once. Null if nothing matches.
  std::shared_ptr<const Typeface> MatchFamily(std::string_view family, int weight, bool italic);
  // By the name of one face, such as "DejaVu Sans Bold", as local() gives it.
  std::shared_ptr<const Typeface> MatchFullName(const std::string& name) {
    return MatchFamily(kFullFontNameMark + name, 400, false);
  }
  std::shared_ptr<const Typeface> MatchCharacter(char32_t character, const std::string& language);

 private:
  using TypefacePtr = std::shared_ptr<const Typeface>;
  struct Fallbacks {
    std::unordered_map<char32_t, TypefacePtr> by_character;
    TypefacePtr for_ideographs;
  };

  TypefacePtr Load(const std::optional<FontFile>& file);

  FontSource& source_;
  std::map<FontDescription, std::shared_ptr<Font>> fonts_;
  std::map<std::string, std::string> preferred_;
  size_t sweep_at_ = 0;
  std::unordered_map<uint32_t, TypefacePtr> typefaces_;
  std::map<std::tuple<std::string, int, bool>, TypefacePtr> families_;
  std::unordered_map<std::string, Fallbacks> fallbacks_;  // By language.
};

}  // namespace bulkhead::text
