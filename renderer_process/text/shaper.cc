#include "renderer_process/text/shaper.h"

#include <hb.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include "renderer_process/text/characters.h"

namespace bulkhead::text {
namespace {

struct FaceRun {
  const SizedFace* face = nullptr;
  std::u32string characters;
  bool is_upright = false;
};

// https://www.unicode.org/reports/tr50/#vo
bool StandsUpright(char32_t character, Orientation orientation) {
  if (orientation != Orientation::kMixed) return orientation == Orientation::kUpright;
  return u_getIntPropertyValue(static_cast<UChar32>(character), UCHAR_VERTICAL_ORIENTATION) != U_VO_ROTATED;
}

std::vector<FaceRun> SplitByFace(Font& font, std::u16string_view word) {
  std::vector<FaceRun> runs;
  for (size_t at = 0; at < word.size();) {
    char32_t character = NextCodePoint(word, at);
    if (character == kNoBreakSpace) character = ' ';
    const bool small = font.Description().small_caps && u_islower(static_cast<UChar32>(character));
    if (small) character = u_toupper(static_cast<UChar32>(character));

    // What HarfBuzz hides needs no face of its own, and a mark stays with its base if it can.
    const bool invisible = IsDefaultIgnorable(character);
    const bool stays =
        !runs.empty() && (invisible || (IsCombiningMark(character) && runs.back().face->typeface->GlyphFor(character)));
    const SizedFace* face = stays ? runs.back().face : font.FaceFor(invisible ? U' ' : character, small);
    if (!face) break;
    if (at < word.size() && word[at] == kEmojiSelector && !face->typeface->HasColorGlyphs()) {
      if (const SizedFace* emoji = font.EmojiFaceFor(character)) face = emoji;
    }
    const bool is_upright = stays ? runs.back().is_upright : StandsUpright(character, font.Description().orientation);
    if (runs.empty() || runs.back().face != face || runs.back().is_upright != is_upright)
      runs.push_back({face, {}, is_upright});
    runs.back().characters.push_back(character);
  }
  return runs;
}

hb_buffer_t* ShapeRun(const FontDescription& description, const FaceRun& run, bool rtl) {
  thread_local const std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> reused(hb_buffer_create(),
                                                                                       hb_buffer_destroy);
  hb_buffer_t* buffer = reused.get();
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_utf32(buffer, reinterpret_cast<const uint32_t*>(run.characters.data()),
                      static_cast<int>(run.characters.size()), 0, -1);
  hb_buffer_set_direction(buffer, run.is_upright ? HB_DIRECTION_TTB : rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  if (!description.language.empty()) {
    hb_buffer_set_language(buffer, hb_language_from_string(description.language.c_str(), -1));
  }
  hb_buffer_guess_segment_properties(buffer);

  std::vector<hb_feature_t> features;
  const auto apply = [&](std::span<const FontSetting> settings) {
    for (const auto& [tag, value] : settings) {
      features.push_back(
          {tag, static_cast<uint32_t>(std::min(value, 65535.0f)), HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
    }
  };
  if (run.face->web_face) apply(run.face->web_face->features);
  const auto turn_off = [&](hb_tag_t tag) {
    features.push_back({tag, 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
  };
  if (!description.kerning) turn_off(HB_TAG('k', 'e', 'r', 'n'));
  if (description.letter_spacing != 0) {
    turn_off(HB_TAG('l', 'i', 'g', 'a'));
    turn_off(HB_TAG('c', 'l', 'i', 'g'));
  }
  apply(description.features);
  hb_shape(run.face->typeface->HarfBuzzFont(), buffer, features.data(), features.size());
  return buffer;
}

// Spacing would tear their letters apart. https://drafts.csswg.org/css-text-3/#cursive-tracking
bool IsCursive(hb_script_t script) {
  return script == HB_SCRIPT_ARABIC || script == HB_SCRIPT_SYRIAC || script == HB_SCRIPT_MONGOLIAN ||
         script == HB_SCRIPT_NKO || script == HB_SCRIPT_MANDAIC;
}

void AppendGlyphs(const FontDescription& description, const FaceRun& run, hb_buffer_t* buffer, ShapedWord& word) {
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
  const float scale = run.face->size / run.face->typeface->UnitsPerEm();
  const bool is_cursive = IsCursive(hb_buffer_get_script(buffer));
  word.glyphs.reserve(word.glyphs.size() + count);
  for (unsigned i = 0; i < count; ++i) {
    const PointF shift{positions[i].x_offset * scale, -positions[i].y_offset * scale};
    const PointF offset = run.is_upright ? PointF{shift.y, -shift.x - run.face->metrics.alphabetic_drop} : shift;
    word.glyphs.push_back(
        {run.face, static_cast<GlyphId>(infos[i].codepoint), offset + PointF{word.width, 0}, run.is_upright});
    // Chromium sets web fonts, and the faces that it falls back to, on whole pixels.
    const float advance = (run.is_upright ? -positions[i].y_advance : positions[i].x_advance) * scale;
    word.width += run.face->is_system_fallback || run.face->web_face ? std::round(advance) : advance;

    const char32_t character = run.characters[infos[i].cluster];
    const bool ends_cluster = i + 1 == count || infos[i + 1].cluster != infos[i].cluster;
    if (ends_cluster && !IsDefaultIgnorable(character) && (!is_cursive || character == ' '))
      word.width += description.letter_spacing;
    if (character == ' ') word.width += description.word_spacing;
  }
  word.extent.Unite(LineExtent::Of(run.face->metrics));
}

}  // namespace

ShapedWord ShapeWord(Font& font, std::u16string_view word, bool rtl) {
  std::vector<FaceRun> runs = SplitByFace(font, word);
  if (rtl) std::ranges::reverse(runs);
  ShapedWord shaped;
  for (const FaceRun& run : runs) AppendGlyphs(font.Description(), run, ShapeRun(font.Description(), run, rtl), shaped);
  return shaped;
}

}  // namespace bulkhead::text
