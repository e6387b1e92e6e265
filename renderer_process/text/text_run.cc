#include "renderer_process/text/text_run.h"

#include <algorithm>

#include "renderer_process/text/characters.h"

namespace bulkhead::text {
namespace {

// Full-width punctuation fills only half of its square.
// https://drafts.csswg.org/css-text-4/#text-spacing-classes
// Narrow brackets have no blank of their own, but their neighbours give theirs up.
enum class Punctuation { kOther, kOpening, kClosing, kMiddle, kNarrowOpening, kNarrowClosing };

Punctuation ClassifyPunctuation(char16_t unit, std::string_view language) {
  if (std::u16string_view(u"([{“‘").contains(unit)) return Punctuation::kNarrowOpening;
  if (std::u16string_view(u")]}”’").contains(unit)) return Punctuation::kNarrowClosing;
  if (unit < 0x3000 || (unit > 0x30FB && unit < 0xFF00)) return Punctuation::kOther;
  if (std::u16string_view(u"〈《「『【〔〖〘〚〝（［｛｟").contains(unit)) return Punctuation::kOpening;
  if (std::u16string_view(u"〉》」』】〕〗〙〛〞〟）］｝｠").contains(unit)) return Punctuation::kClosing;
  if (unit == u'\u3000' || unit == u'・') return Punctuation::kMiddle;
  // Traditional Chinese centres its stops, and all but Simplified Chinese centre their colons.
  const bool chinese = language.starts_with("zh");
  const bool traditional = chinese && std::ranges::any_of(std::array{"-tw", "-hk", "-mo", "-hant"},
                                                          [&](const char* tag) { return language.contains(tag); });
  if (std::u16string_view(u"、。，．").contains(unit))
    return traditional ? Punctuation::kMiddle : Punctuation::kClosing;
  if (unit == u'：' || unit == u'；') return chinese && !traditional ? Punctuation::kClosing : Punctuation::kMiddle;
  return Punctuation::kOther;
}

bool IsExpansionGap(char16_t unit) { return unit == u' ' || unit == kNoBreakSpace || IsCjk(unit); }

}  // namespace

TextRun::Word TextRun::WordAt(uint32_t at, uint32_t limit) const {
  const char16_t first = paragraph_[at];
  const bool is_space = first == u' ' || first == kNoBreakSpace;
  Word word{.end = at + 1};
  if (IsCjk(first)) {
    word.end = EndOfCluster(paragraph_.substr(0, limit), at);
  } else if (!is_space) {
    while (word.end < limit && !IsExpansionGap(paragraph_[word.end])) ++word.end;
  }

  if (word.end < end_) word.advance = KerningAt(word.end);
  if (!is_space) word.shape = &font_.Shape(paragraph_.substr(at, word.end - at), rtl_);
  word.advance += is_space ? font_.SpaceWidth() : word.shape->width;
  if (IsCjk(first)) TrimPunctuation(at, word);
  return word;
}

float TextRun::KerningAt(uint32_t offset) const {
  // A space belongs to the script before it, and scripts are shaped apart.
  const bool changes_script = offset > 1 && paragraph_[offset - 1] == u' ' && IsCjk(paragraph_[offset - 2]);
  return rtl_ || changes_script ? 0 : font_.Kerning(paragraph_[offset - 1], paragraph_[offset]);
}

// https://drafts.csswg.org/css-text-4/#fullwidth-collapsing
void TextRun::TrimPunctuation(uint32_t at, Word& word) const {
  const auto classify = [&](size_t index) {
    return index < paragraph_.size() ? ClassifyPunctuation(paragraph_[index], font_.Description().language)
                                     : Punctuation::kOther;
  };
  const Punctuation own = classify(at);
  const float half = word.shape->width / 2;
  if (own == Punctuation::kOpening && at > 0) {
    const Punctuation previous = classify(at - 1);
    if (previous == Punctuation::kOther || previous == Punctuation::kNarrowClosing) return;
    word.shift = -half;
    word.advance -= half;
  } else if (own == Punctuation::kClosing) {
    const Punctuation next = classify(word.end);
    if (next == Punctuation::kClosing || next == Punctuation::kNarrowClosing || next == Punctuation::kMiddle)
      word.advance -= half;
  }
}

float TextRun::TrimmableEnd(uint32_t offset) const {
  const char16_t last = paragraph_[offset - 1];
  // Stops and commas keep their width. Without a language they do not count as closing.
  const bool is_bracket = ClassifyPunctuation(last, "zh-hant") == Punctuation::kClosing;
  return is_bracket ? font_.Shape({&last, 1}).width / 2 : 0;
}

TextMeasure TextRun::Measure(uint32_t from, uint32_t to) const {
  TextMeasure measure;
  while (from < to) {
    const Word word = WordAt(from, to);
    measure.width += word.advance;
    if (word.shape) measure.extent.Unite(word.shape->extent);
    from = word.end;
  }
  return measure;
}

std::vector<ShapedGlyph> TextRun::Glyphs(float expansion) const {
  std::vector<ShapedGlyph> glyphs;
  glyphs.reserve(end_ - start_);
  // Right-to-left words are laid leftwards from 0, and moved into place once the width is known.
  float pen = 0;
  for (uint32_t at = start_; at < end_;) {
    const Word word = WordAt(at, end_);
    const float advance = word.advance + (IsExpansionGap(paragraph_[at]) ? expansion : 0);
    const float left = (rtl_ ? -pen - advance : pen) + word.shift;
    if (word.shape) {
      for (const ShapedGlyph& glyph : word.shape->glyphs) {
        glyphs.push_back({glyph.face, glyph.id, {left + glyph.offset.x, glyph.offset.y}, glyph.is_upright});
      }
    }
    pen += advance;
    at = word.end;
  }
  if (rtl_) {
    for (ShapedGlyph& glyph : glyphs) glyph.offset.x += pen;
  }
  return glyphs;
}

uint32_t TextRun::ExpansionCount() const {
  return std::ranges::count_if(paragraph_.substr(start_, end_ - start_), IsExpansionGap);
}

}  // namespace bulkhead::text
