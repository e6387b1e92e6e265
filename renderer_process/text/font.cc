#include "renderer_process/text/font.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <utility>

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
  const std::shared_ptr<const Typeface> primary = FamilyAt(0);
  metrics_ = primary ? Sized(primary, size_, false).metrics : FontMetrics::Of(nullptr, size_);
  space_width_ = Shape(u" ").width;
}

Font::~Font() = default;

std::shared_ptr<const Typeface> Font::FamilyAt(size_t index) {
  const std::vector<std::string>& names = description_.families;
  const std::span<const std::string_view> defaults = FamiliesOfGeneric("serif");
  while (families_.size() <= index && next_family_ < names.size() + defaults.size()) {
    const size_t at = next_family_++;
    const std::string_view name = at < names.size() ? names[at] : defaults[at - names.size()];
    std::shared_ptr<const Typeface> typeface = cache_.MatchFamily(name, description_.weight, description_.italic);
    if (!typeface) continue;
    families_.push_back(std::move(typeface));
    if (at >= names.size()) next_family_ = names.size() + defaults.size();
  }
  return index < families_.size() ? families_[index] : nullptr;
}

const SizedFace& Font::Sized(const std::shared_ptr<const Typeface>& typeface, float size, bool is_system_fallback) {
  for (const SizedFace& face : faces_) {
    if (face.typeface == typeface && face.size == size) return face;
  }
  const Synthesis synthesis{.bold = description_.weight >= 600 && !typeface->IsBold(),
                            .italic = description_.italic && !typeface->IsItalic()};
  return faces_.emplace_back(typeface, size, synthesis, FontMetrics::Of(typeface.get(), size), is_system_fallback);
}

const SizedFace* Font::FaceFor(char32_t character, bool small) {
  if (faces_.empty()) return nullptr;
  if (!small && faces_.front().typeface->GlyphFor(character)) return &faces_.front();
  const float size = small ? std::round(size_ * kSmallCapsScale) : size_;
  for (size_t index = 0; const std::shared_ptr<const Typeface> typeface = FamilyAt(index); ++index) {
    if (typeface->GlyphFor(character)) return &Sized(typeface, size, false);
  }
  const std::shared_ptr<const Typeface> fallback = cache_.MatchCharacter(character, description_.language);
  return fallback ? &Sized(fallback, size, true) : &faces_.front();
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
