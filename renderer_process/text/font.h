#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/text/font_metrics.h"
#include "renderer_process/text/typeface.h"
#include "renderer_process/text/web_face.h"

namespace bulkhead::text {

class FontCache;

// On a vertical line, which characters stand upright. The others lie on their sides, as on a line that is turned.
// https://drafts.csswg.org/css-writing-modes-4/#text-orientation
enum class Orientation : uint8_t { kHorizontal, kMixed, kUpright };

// Everything that decides which glyphs a text gets, and where.
struct FontDescription {
  auto operator<=>(const FontDescription&) const = default;

  float size = 16;
  int weight = 400;
  float stretch = 100;
  bool italic = false;
  bool small_caps = false;
  bool kerning = true;
  Orientation orientation = Orientation::kHorizontal;
  float letter_spacing = 0;
  float word_spacing = 0;
  std::string language = {};
  std::vector<std::string> families = {};  // The default font follows them.
  // For each family that the page has brought, its index and the faces that suit.
  std::vector<std::pair<size_t, WebFacePtr>> web_faces = {};
  std::vector<FontSetting> features = {};
  std::vector<FontSetting> variations = {};
};

// A typeface at the size in which a Font uses it.
struct SizedFace {
  std::shared_ptr<const Typeface> typeface;
  float size = 0;
  Synthesis synthesis;
  FontMetrics metrics;
  bool is_system_fallback = false;  // No family of the description named it.
  const WebFace* web_face = nullptr;
};

// How far text reaches above and below its baseline when `line-height` is `normal`.
struct LineExtent {
  static LineExtent Of(const FontMetrics& metrics);
  void Unite(LineExtent other);

  int16_t ascent = 0;
  int16_t descent = 0;
};

struct ShapedGlyph {
  const SizedFace* face = nullptr;
  GlyphId id = 0;
  PointF offset;            // From the left end of the word's baseline.
  bool is_upright = false;  // It is drawn a quarter turn back from its line, around that point.
};

struct ShapedWord {
  float width = 0;
  LineExtent extent;  // Of all the faces that it uses.
  std::vector<ShapedGlyph> glyphs;
};

// A list of faces to try for each character, and the words that have been shaped with them.
// https://drafts.csswg.org/css-fonts-4/#font-matching-algorithm
class Font {
 public:
  Font(FontCache& cache, FontDescription description);
  Font(const Font&) = delete;
  Font& operator=(const Font&) = delete;
  ~Font();

  const FontDescription& Description() const { return description_; }
  // Those of the first available face.
  const FontMetrics& Metrics() const { return metrics_; }
  // With letter and word spacing.
  float SpaceWidth() const { return space_width_; }

  // The result is valid until the next call.
  const ShapedWord& Shape(std::u16string_view word, bool rtl = false);

  // Words are shaped apart, so the kerning where two meet is looked up by the pair. Only Latin and kana have any.
  float Kerning(char16_t left, char16_t right) {
    const auto is_kana = [](char16_t unit) { return unit >= 0x3001 && unit <= 0x30FF; };
    const auto is_latin = [](char16_t unit) {
      return unit >= u' ' && (unit < 0x250 || (unit >= u'‘' && unit <= u'”'));
    };
    const bool may_kern = is_latin(left) ? is_latin(right) : is_kana(left) && is_kana(right);
    if (!may_kern || description_.orientation == Orientation::kUpright) return 0;
    KerningPair& pair = kerning_pairs_[(left * 67 + right) % kerning_pairs_.size()];
    if (pair.left != left || pair.right != right) pair = {left, right, MeasureKerning(left, right)};
    return pair.kerning;
  }

  // The first face that has the character, or else the first of all. Null only if no font is installed.
  // `small` asks for the size of synthetic small capitals.
  const SizedFace* FaceFor(char32_t character, bool small = false);

  // The system's colour face for a character that asks to be shown as an emoji. Null if there is none.
  const SizedFace* EmojiFaceFor(char32_t character);

 private:
  struct WordCache;
  // Without a typeface while a web face has yet to load.
  struct Candidate {
    std::shared_ptr<const Typeface> typeface;
    const WebFace* web_face = nullptr;
  };
  struct KerningPair {
    char16_t left = 0;
    char16_t right = 0;
    float kerning = 0;
  };

  const Candidate* CandidateAt(size_t index);
  void AddFamily(size_t index, std::string_view name);
  // The first that covers the character. It asks for those to be loaded
  // that would have come before it.
  const Candidate* FindCandidate(char32_t character, bool needs_glyph);
  const SizedFace& Sized(const Candidate& candidate, float size, bool is_system_fallback);
  float MeasureKerning(char16_t left, char16_t right);

  FontCache& cache_;
  const FontDescription description_;
  float size_;
  // A family is looked up only when all before it have lacked some character.
  std::deque<Candidate> candidates_;
  size_t next_family_ = 0;
  std::deque<SizedFace> faces_;
  FontMetrics metrics_;
  float space_width_ = 0;
  std::unique_ptr<WordCache> words_;
  ShapedWord long_word_;
  std::array<KerningPair, 256> kerning_pairs_;  // The latest, in front of the word cache.
};

}  // namespace bulkhead::text
