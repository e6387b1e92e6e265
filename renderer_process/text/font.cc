#include "renderer_process/text/font.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <utility>

#include "renderer_process/text/characters.h"
#include "renderer_process/text/font_cache.h"
#include "renderer_process/text/shaper.h"

namespace bulkhead::text {
namespace {

constexpr float kMaxFontSize = 10000;
constexpr float kSmallCapsScale = 0.7f;
// Longer words seldom come twice, and a full cache starts afresh.
constexpr size_t kMaxCachedWordLength = 64;
constexpr size_t kMaxCachedWords = 1 << 15;

// Chromium cuts a size to hundredths, and FreeType then to 64ths. Long lines add up the difference.
float EffectiveSize(float size) {
  const float hundredths = std::floor(std::min(size, kMaxFontSize) * 100) / 100;
  return std::floor(hundredths * 64) / 64;
}

}  // namespace

// Looking words up is most of what measuring text costs, so the table is a flat one.
struct Font::WordCache {
  struct Hash {
    using is_transparent = void;
    size_t operator()(std::u16string_view word) const {
      size_t hash = 0;
      for (const char16_t unit : word) hash = hash * 65599 + unit;
      return hash;
    }
  };

  std::array<boost::unordered_flat_map<std::u16string, ShapedWord, Hash, std::equal_to<>>, 2> by_direction;
};

LineExtent LineExtent::Of(const FontMetrics& metrics) {
  const int ascent = metrics.ascent + (metrics.line_gap >> 1);
  return {static_cast<int16_t>(ascent), static_cast<int16_t>(metrics.LineSpacing() - ascent)};
}

void LineExtent::Unite(LineExtent other) {
  ascent = std::max(ascent, other.ascent);
  descent = std::max(descent, other.descent);
}

Font::Font(FontCache& cache, FontDescription description)
    : cache_(cache),
      description_(std::move(description)),
      size_(EffectiveSize(description_.size)),
      words_(std::make_unique<WordCache>()) {
  // https://drafts.csswg.org/css-fonts-4/#first-available-font
  const Candidate* primary = FindCandidate(' ', /*needs_glyph=*/false);
  metrics_ = primary ? Sized(*primary, size_, false).metrics : FontMetrics::Of(nullptr, size_);
  space_width_ = Shape(u" ").width;
}

Font::~Font() = default;

const Font::Candidate* Font::CandidateAt(size_t index) {
  const std::vector<std::string>& names = description_.families;
  const std::span<const std::string_view> defaults = FamiliesOfGeneric("serif");
  while (candidates_.size() <= index && next_family_ < names.size() + defaults.size()) {
    const size_t at = next_family_++;
    AddFamily(at, at < names.size() ? names[at] : defaults[at - names.size()]);
    if (at >= names.size() && candidates_.size() > index) next_family_ = names.size() + defaults.size();
  }
  return index < candidates_.size() ? &candidates_[index] : nullptr;
}

// https://drafts.csswg.org/css-fonts-4/#apply-font-matching-variations
void Font::AddFamily(size_t index, std::string_view name) {
  const auto add = [this](const std::shared_ptr<const Typeface>& typeface, const WebFace* web_face,
                          std::vector<FontSetting> axes) {
    axes.insert(axes.end(), description_.variations.begin(), description_.variations.end());
    const std::shared_ptr<const Typeface> instance = typeface ? typeface->Instance(std::move(axes)) : nullptr;
    candidates_.push_back({instance ? instance : typeface, web_face});
  };
  const size_t count = candidates_.size();
  for (const auto& [family, face] : description_.web_faces) {
    if (family != index) continue;
    const auto weight = static_cast<float>(description_.weight);
    std::vector<FontSetting> axes = {
        {FontTag("wght"), face->weight ? face->weight->Clamp(weight) : weight},
        {FontTag("wdth"), face->stretch ? face->stretch->Clamp(description_.stretch) : description_.stretch},
        {FontTag("opsz"), description_.size}};
    if (description_.italic) axes.insert(axes.end(), {{FontTag("ital"), 1}, {FontTag("slnt"), -14}});
    axes.insert(axes.end(), face->variations.begin(), face->variations.end());
    add(face->typeface, face.get(), std::move(axes));
  }
  // A page's family hides an installed one of the same name, even if it fails to load.
  if (candidates_.size() > count) return;
  if (const auto typeface = cache_.MatchFamily(name, description_.weight, description_.italic))
    add(typeface, nullptr, {});
}

const Font::Candidate* Font::FindCandidate(char32_t character, bool needs_glyph) {
  bool is_waiting = false;
  for (size_t index = 0; const Candidate* candidate = CandidateAt(index); ++index) {
    const WebFace* web_face = candidate->web_face;
    if (web_face && !web_face->Covers(character)) continue;
    if (web_face && web_face->start_loading && !std::exchange(is_waiting, true)) web_face->start_loading();
    if (candidate->typeface && (!needs_glyph || candidate->typeface->GlyphFor(character))) return candidate;
  }
  return nullptr;
}

const SizedFace& Font::Sized(const Candidate& candidate, float size, bool is_system_fallback) {
  const auto& [typeface, web_face] = candidate;
  if (web_face) size = std::min(size * web_face->size_adjust, kMaxFontSize);
  for (const SizedFace& face : faces_) {
    if (face.typeface == typeface && face.size == size) return face;
  }
  // What a page says of its face counts as much as what the file does.
  const bool is_bold = typeface->IsBold() || (web_face && web_face->weight && web_face->weight->max >= 600);
  const bool is_italic = typeface->IsItalic() || (web_face && web_face->italic);
  const Synthesis synthesis{.bold = description_.weight >= 600 && !is_bold,
                            .italic = description_.italic && !is_italic};
  FontMetrics metrics = FontMetrics::Of(typeface.get(), size);
  const auto replace = [size](int& metric, std::optional<float> ems) {
    if (ems) metric = static_cast<int>(std::min(std::round(*ems * size), kMaxFontSize));
  };
  if (web_face) {
    replace(metrics.ascent, web_face->ascent);
    replace(metrics.descent, web_face->descent);
    replace(metrics.line_gap, web_face->line_gap);
  }
  if (description_.orientation != Orientation::kHorizontal) metrics = metrics.Centered();
  return faces_.emplace_back(typeface, size, synthesis, metrics, is_system_fallback, web_face);
}

const SizedFace* Font::FaceFor(char32_t character, bool small) {
  if (faces_.empty()) return nullptr;
  if (!small && description_.web_faces.empty() && faces_.front().typeface->GlyphFor(character)) return &faces_.front();
  const float size = small ? std::round(size_ * kSmallCapsScale) : size_;
  if (const Candidate* candidate = FindCandidate(character, /*needs_glyph=*/true))
    return &Sized(*candidate, size, false);
  if (const SizedFace* emoji = IsEmojiByDefault(character) ? EmojiFaceFor(character) : nullptr) return emoji;
  const std::shared_ptr<const Typeface> fallback = cache_.MatchCharacter(character, description_.language);
  return fallback ? &Sized({fallback}, size, true) : &faces_.front();
}

const SizedFace* Font::EmojiFaceFor(char32_t character) {
  // To fontconfig, emoji are a language.
  const std::shared_ptr<const Typeface> typeface = cache_.MatchCharacter(character, "und-zsye");
  return typeface && typeface->HasColorGlyphs() ? &Sized({typeface}, size_, true) : nullptr;
}

const ShapedWord& Font::Shape(std::u16string_view word, bool rtl) {
  if (word.size() > kMaxCachedWordLength) return long_word_ = ShapeWord(*this, word, rtl);
  auto& words = words_->by_direction[rtl];
  if (const auto found = words.find(word); found != words.end()) return found->second;
  if (words.size() >= kMaxCachedWords) words.clear();
  return words.emplace(word, ShapeWord(*this, word, rtl)).first->second;
}

float Font::MeasureKerning(char16_t left, char16_t right) {
  const char16_t pair[] = {left, right};
  float apart = Shape({&left, 1}).width;
  apart += Shape({&right, 1}).width;
  const ShapedWord& together = Shape({pair, 2});
  // A ligature cannot be drawn across two words.
  return together.glyphs.size() == 2 ? together.width - apart : 0;
}

}  // namespace bulkhead::text
