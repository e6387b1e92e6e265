#include "renderer_process/text/font_cache.h"

#include "base/check.h"
#include "renderer_process/text/characters.h"

namespace bulkhead::text {
namespace {

thread_local FontCache* current_font_cache = nullptr;

// This many fonts that no style uses are kept for their words, in case they come back.
constexpr size_t kSpareFonts = 128;

}  // namespace

std::span<const std::string_view> FamiliesOfGeneric(std::string_view generic) {
  static constexpr std::string_view kSerif[] = {"Times New Roman", "serif"};
  static constexpr std::string_view kSansSerif[] = {"Arial", "sans"};
  static constexpr std::string_view kMonospace[] = {"Courier New", "monospace"};
  static constexpr std::string_view kSystemUi[] = {"sans"};
  static constexpr std::string_view kCursive[] = {"Comic Sans MS"};
  static constexpr std::string_view kFantasy[] = {"Impact"};
  if (generic == "sans-serif") return kSansSerif;
  if (generic == "monospace") return kMonospace;
  if (generic == "system-ui") return kSystemUi;
  if (generic == "cursive") return kCursive;
  if (generic == "fantasy") return kFantasy;
  return kSerif;
}

FontCache::FontCache(FontSource& source) : source_(source) {
  CHECK(!current_font_cache);
  current_font_cache = this;
}

FontCache::~FontCache() { current_font_cache = nullptr; }

FontCache& FontCache::Current() {
  CHECK(current_font_cache);
  return *current_font_cache;
}

std::shared_ptr<Font> FontCache::Get(const FontDescription& description) {
  if (const auto found = fonts_.find(description); found != fonts_.end()) return found->second;
  if (fonts_.size() >= sweep_at_) {
    std::erase_if(fonts_, [](const auto& entry) { return entry.second.use_count() == 1; });
    sweep_at_ = fonts_.size() * 2 + kSpareFonts;
  }
  return fonts_[description] = std::make_shared<Font>(*this, description);
}

std::shared_ptr<const Typeface> FontCache::MatchFamily(std::string_view family, int weight, bool italic) {
  const auto [entry, is_new] = families_.try_emplace({std::string(family), weight, italic});
  if (is_new) entry->second = Load(source_.MatchFamily(family, weight, italic));
  return entry->second;
}

std::shared_ptr<const Typeface> FontCache::MatchCharacter(char32_t character, const std::string& language) {
  Fallbacks& fallbacks = fallbacks_[language];
  // A Chinese page has thousands of characters, and one face has them all. That saves as many round trips.
  const bool is_ideograph = character >= 0x3041 && character <= 0xD7A3 && IsCjk(static_cast<char16_t>(character));
  if (is_ideograph && fallbacks.for_ideographs && fallbacks.for_ideographs->GlyphFor(character)) {
    return fallbacks.for_ideographs;
  }
  const auto [entry, is_new] = fallbacks.by_character.try_emplace(character);
  if (is_new) entry->second = Load(source_.MatchCharacter(character, language));
  if (is_ideograph && !fallbacks.for_ideographs) fallbacks.for_ideographs = entry->second;
  return entry->second;
}

FontCache::TypefacePtr FontCache::Load(const std::optional<FontFile>& file) {
  if (!file) return nullptr;
  const auto [entry, is_new] = typefaces_.try_emplace(file->id);
  if (is_new) entry->second = Typeface::Load(*file);
  return entry->second;
}

}  // namespace bulkhead::text
