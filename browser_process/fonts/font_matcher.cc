#include "browser_process/fonts/font_matcher.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "base/ascii.h"
#include "base/files.h"
#include "base/font_names.h"
#include "browser_process/fonts/font_cache.h"
#include "browser_process/fonts/fontconfig_library.h"

namespace bulkhead::browser {
namespace {

constexpr char kSystemFontConfig[] = "/etc/fonts/fonts.conf";
// A page can name any number of languages, and each sorted list takes memory.
constexpr size_t kMaxSortedLists = 32;

// Families with the same advances, which may stand in for each other without moving any text.
constexpr std::array<std::array<std::string_view, 4>, 5> kMetricCompatibleFamilies = {{
    {"arial", "helvetica", "liberation sans", "arimo"},
    {"times new roman", "times", "liberation serif", "tinos"},
    {"courier new", "courier", "liberation mono", "cousine"},
    {"calibri", "carlito"},
    {"cambria", "caladea"},
}};

const FcChar8* AsFcString(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

// Smaller is nearer. https://drafts.csswg.org/css-fonts-4/#font-style-matching
int WeightDistance(int wanted, int actual) {
  const int distance = std::abs(actual - wanted);
  if (wanted > 500) return actual >= wanted ? distance : 1000 + distance;
  if (wanted < 400) return actual <= wanted ? distance : 1000 + distance;
  if (actual >= wanted && actual <= 500) return distance;
  return (actual < wanted ? 1000 : 2000) + distance;
}

}  // namespace

// The installed faces, by family.
class FontMatcher::Catalog {
 public:
  struct Face {
    const char* path = nullptr;
    int index = 0;
    int weight = 0;
    int width = 0;
    bool italic = false;
    const FcCharSet* characters = nullptr;
  };

  // With no `config_file`, the one that FONTCONFIG_FILE names.
  Catalog(const FontconfigLibrary& library, const char* config_file) : fc_(library), config_(fc_.config_create()) {
    fc_.config_parse_and_load(config_, AsFcString(config_file), FcFalse);
    const FontCacheStandIn cache(fc_, config_);
    // This lists the fonts. It also keeps fontconfig from loading a default configuration beside this one.
    fc_.config_set_current(config_);
    if (const FcFontSet* fonts = fc_.config_get_fonts(config_, FcSetSystem)) {
      for (const FcPattern* font : std::span(fonts->fonts, fonts->nfont)) Add(font);
    }
  }
  ~Catalog() { fc_.config_destroy(config_); }

  bool IsEmpty() const { return faces_.empty(); }

  std::optional<MatchedFont> MatchFamily(const std::string& family, int weight, bool italic) {
    const std::vector<uint32_t>* ids = FindFamily(family);
    if (!ids) return std::nullopt;
    return Open(std::ranges::min(*ids, {}, [&](uint32_t id) {
      const Face& face = faces_[id];
      return std::tuple(std::abs(face.width - FC_WIDTH_NORMAL), face.italic != italic,
                        WeightDistance(weight, face.weight));
    }));
  }

  std::optional<MatchedFont> MatchCharacter(char32_t character, const std::string& language) {
    for (const uint32_t id : Sorted(FC_LANG, language)) {
      if (fc_.char_set_has_char(faces_[id].characters, character)) return Open(id);
    }
    return std::nullopt;
  }

 private:
  const char* String(const FcPattern* pattern, const char* property, int index = 0) const {
    FcChar8* value = nullptr;
    fc_.pattern_get_string(pattern, property, index, &value);
    return reinterpret_cast<const char*>(value);
  }

  int Integer(const FcPattern* pattern, const char* property, int if_absent) const {
    fc_.pattern_get_integer(pattern, property, 0, &if_absent);
    return if_absent;
  }

  void Add(const FcPattern* font) {
    const char* path = String(font, FC_FILE);
    const char* format = String(font, FC_FONTFORMAT);
    FcCharSet* characters = nullptr;
    fc_.pattern_get_char_set(font, FC_CHARSET, 0, &characters);
    // Renderers read OpenType alone.
    if (!path || !characters || !format) return;
    if (std::string_view(format) != "TrueType" && std::string_view(format) != "CFF") return;
    if (const char* wrapper = String(font, FC_FONT_WRAPPER); wrapper && std::string_view(wrapper) != "SFNT") return;

    const auto id = static_cast<uint32_t>(faces_.size());
    faces_.push_back({.path = path,
                      .index = Integer(font, FC_INDEX, 0),
                      .weight = fc_.weight_to_open_type(Integer(font, FC_WEIGHT, FC_WEIGHT_REGULAR)),
                      .width = Integer(font, FC_WIDTH, FC_WIDTH_NORMAL),
                      .italic = Integer(font, FC_SLANT, FC_SLANT_ROMAN) != FC_SLANT_ROMAN,
                      .characters = characters});
    ids_by_pattern_[font] = id;
    for (int i = 0; const char* name = String(font, FC_FAMILY, i); ++i) families_[ToAsciiLower(name)].push_back(id);
    for (const char* property : {FC_FULLNAME, FC_POSTSCRIPT_NAME}) {
      if (const char* name = String(font, property)) families_[kFullFontNameMark + ToAsciiLower(name)].push_back(id);
    }
    if (const char* name = String(font, FC_FAMILY)) family_names_.push_back(ToAsciiLower(name));
    family_names_.resize(faces_.size());
  }

  const std::vector<uint32_t>* Installed(std::string_view family) const {
    const auto found = families_.find(std::string(family));
    return found == families_.end() ? nullptr : &found->second;
  }

  const std::vector<uint32_t>* FindFamily(const std::string& family) {
    if (family.empty()) return nullptr;
    if (family == "sans" || family == "serif" || family == "monospace") {
      const std::vector<uint32_t>& sorted = Sorted(FC_FAMILY, family);
      return sorted.empty() ? nullptr : Installed(family_names_[sorted.front()]);
    }
    if (const auto* ids = Installed(family)) return ids;
    for (const auto& group : kMetricCompatibleFamilies) {
      if (!std::ranges::contains(group, family)) continue;
      for (const std::string_view other : group) {
        if (const auto* ids = Installed(other)) return ids;
      }
    }
    return nullptr;
  }

  // All faces, from the best to the worst for one family alias or language, by the system's rules.
  const std::vector<uint32_t>& Sorted(const char* property, const std::string& value) {
    if (sorted_.size() > kMaxSortedLists) sorted_.clear();
    const auto [entry, is_new] = sorted_.try_emplace({property, value});
    if (!is_new) return entry->second;

    FcPattern* pattern = fc_.pattern_create();
    if (!value.empty()) fc_.pattern_add_string(pattern, property, AsFcString(value.c_str()));
    fc_.config_substitute(config_, pattern, FcMatchPattern);
    fc_.default_substitute(pattern);
    FcResult result{};
    if (FcFontSet* fonts = fc_.font_sort(config_, pattern, /*trim=*/FcFalse, nullptr, &result)) {
      for (const FcPattern* font : std::span(fonts->fonts, fonts->nfont)) {
        const auto found = ids_by_pattern_.find(font);
        if (found != ids_by_pattern_.end()) entry->second.push_back(found->second);
      }
      fc_.font_set_destroy(fonts);
    }
    fc_.pattern_destroy(pattern);
    return entry->second;
  }

  std::optional<MatchedFont> Open(uint32_t id) const {
    const int fd = open(faces_[id].path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) return std::nullopt;
    return MatchedFont{.id = id, .face_index = faces_[id].index, .fd = UniqueFd(fd)};
  }

  const FontconfigLibrary fc_;
  FcConfig* config_;  // Owns what the faces point to.
  std::vector<Face> faces_;
  std::vector<std::string> family_names_;  // Each face's first, by id.
  std::unordered_map<const FcPattern*, uint32_t> ids_by_pattern_;
  std::unordered_map<std::string, std::vector<uint32_t>> families_;  // By name in lower case.
  std::map<std::pair<std::string, std::string>, std::vector<uint32_t>> sorted_;
};

FontMatcher::FontMatcher() = default;
FontMatcher::~FontMatcher() = default;

void FontMatcher::WarmUp() { LoadCatalog(); }

std::optional<MatchedFont> FontMatcher::MatchFamily(std::string_view family, int weight, bool italic) {
  Catalog* catalog = LoadCatalog();
  return catalog ? catalog->MatchFamily(ToAsciiLower(family), std::clamp(weight, 1, 1000), italic) : std::nullopt;
}

std::optional<MatchedFont> FontMatcher::MatchCharacter(char32_t character, std::string_view language) {
  Catalog* catalog = LoadCatalog();
  return catalog ? catalog->MatchCharacter(character, ToAsciiLower(language)) : std::nullopt;
}

FontMatcher::Catalog* FontMatcher::LoadCatalog() {
  if (std::exchange(tried_loading_, true)) return catalog_.get();
  const std::optional<FontconfigLibrary> library = FontconfigLibrary::Load();
  if (!library) return nullptr;
  // The library was built for another prefix, but the fonts that the user means are the system's.
  catalog_ = std::make_unique<Catalog>(*library, std::getenv("FONTCONFIG_FILE") ? nullptr : kSystemFontConfig);
  if (catalog_->IsEmpty()) catalog_ = std::make_unique<Catalog>(*library, DataPath("fonts/fonts.conf").c_str());
  return catalog_.get();
}

}  // namespace bulkhead::browser
