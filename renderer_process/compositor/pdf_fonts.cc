#include "renderer_process/compositor/pdf_fonts.h"

#include <hb.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "base/unicode.h"

namespace bulkhead::compositor {
namespace {

struct PdfFace {
  std::shared_ptr<const text::Typeface> typeface;
  text::Synthesis synthesis;
};
const cairo_user_data_key_t kPdfFaceKey = {};

cairo_status_t DrawPdfGlyph(cairo_scaled_font_t* font, unsigned long glyph, cairo_t* context,
                            cairo_text_extents_t* extents) {
  const auto& [typeface, synthesis] =
      *static_cast<PdfFace*>(cairo_font_face_get_user_data(cairo_scaled_font_get_font_face(font), &kPdfFaceKey));
  // The outline is asked for large, since it is rounded, and Cairo wants it one unit high.
  constexpr float kOutlineSize = 1024;
  cairo_scale(context, 1 / kOutlineSize, 1 / kOutlineSize);
  AddPath(context, typeface->Outline(static_cast<text::GlyphId>(glyph), kOutlineSize, synthesis));
  cairo_fill(context);
  extents->x_advance =
      static_cast<double>(hb_font_get_glyph_h_advance(typeface->HarfBuzzFont(), glyph)) / typeface->UnitsPerEm();
  return CAIRO_STATUS_SUCCESS;
}

// Cairo gives up on the whole document at a NUL or a noncharacter.
std::string PdfUtf8(std::u16string_view text) {
  std::u16string safe;
  for (size_t at = 0; at < text.size();) {
    const size_t start = at;
    UChar32 character = 0;
    U16_NEXT(text, at, text.size(), character);
    safe += character != 0 && U_IS_UNICODE_CHAR(character) ? text.substr(start, at - start) : u"\uFFFD";
  }
  return Utf16ToUtf8(safe);
}

// A run's glyphs from left to right, and which characters each stands for.
class PdfText {
 public:
  explicit PdfText(const paint::DrawGlyphs& run) : text_(run.text) {
    // A space is drawn as a gap, which is also how a reader of the file finds it.
    const bool draws_spaces =
        std::ranges::contains(run.glyphs, run.typeface->GlyphFor(' '), &paint::PositionedGlyph::id);
    for (size_t at = 0; at < text_.size();) {
      const size_t start = at;
      UChar32 character = 0;
      U16_NEXT(text_, at, text_.size(), character);
      const UCharDirection direction = u_charDirection(character);
      is_backward_ |= direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
      if (character != ' ' || draws_spaces) characters_.push_back({start, at, run.typeface->GlyphFor(character)});
    }
    for (const paint::PositionedGlyph& glyph : run.glyphs)
      glyphs_.push_back({glyph.id, glyph.origin.x, glyph.origin.y});
    if (is_backward_) std::ranges::stable_sort(glyphs_, {}, &cairo_glyph_t::x);
    FindClusters();
  }

  void Show(cairo_t* context) const {
    cairo_show_text_glyphs(
        context, utf8_.data(), static_cast<int>(utf8_.size()), glyphs_.data(), static_cast<int>(glyphs_.size()),
        clusters_.data(), static_cast<int>(clusters_.size()),
        static_cast<cairo_text_cluster_flags_t>(is_backward_ ? CAIRO_TEXT_CLUSTER_FLAG_BACKWARD : 0));
  }

 private:
  struct Character {
    size_t start;
    size_t end;
    text::GlyphId plain_glyph;  // What it would look like on its own.
  };

  // A ligature takes up to three characters. Where the two cannot be matched up, all that is left is one cluster. That
  // includes the text of the runs in other fonts that follow, since a line's first run has all of it.
  void FindClusters() {
    const auto glyph_at = [&](size_t index) {
      return glyphs_[is_backward_ ? glyphs_.size() - 1 - index : index].index;
    };
    std::span<const Character> rest = characters_;
    for (size_t glyph = 0; glyph < glyphs_.size(); ++glyph) {
      const size_t glyphs_left = glyphs_.size() - glyph;
      const auto resumes_after = [&](size_t count) {
        return count < rest.size() && rest[count].plain_glyph == glyph_at(glyph + 1);
      };
      size_t count = 0;
      if (glyphs_left > 1 && rest.size() > 1) {
        const bool is_plain = glyphs_left == rest.size() || rest.front().plain_glyph == glyph_at(glyph);
        count = is_plain ? 1 : resumes_after(2) ? 2 : resumes_after(3) ? 3 : 0;
      }
      if (count == 0) return AddCluster(rest, glyphs_left);
      AddCluster(rest.first(count), 1);
      rest = rest.subspan(count);
    }
  }

  void AddCluster(std::span<const Character> characters, size_t glyph_count) {
    const size_t before = utf8_.size();
    if (!characters.empty())
      utf8_ += PdfUtf8(text_.substr(characters.front().start, characters.back().end - characters.front().start));
    clusters_.push_back({static_cast<int>(utf8_.size() - before), static_cast<int>(glyph_count)});
  }

  const std::u16string_view text_;
  std::vector<Character> characters_;
  bool is_backward_ = false;  // The last glyph is that of the first character.
  std::vector<cairo_glyph_t> glyphs_;
  std::string utf8_;
  std::vector<cairo_text_cluster_t> clusters_;
};

}  // namespace

PdfFonts::~PdfFonts() {
  for (const auto& [key, face] : faces_) cairo_font_face_destroy(face);
}

void PdfFonts::Show(cairo_t* context, const paint::DrawGlyphs& run) {
  if (run.glyphs.empty() || !(run.size >= 0.01f)) return;
  cairo_font_face_t*& face = faces_[{run.typeface.get(), run.synthesis.bold, run.synthesis.italic}];
  if (!face) {
    face = cairo_user_font_face_create();
    cairo_user_font_face_set_render_glyph_func(face, DrawPdfGlyph);
    cairo_font_face_set_user_data(face, &kPdfFaceKey, new PdfFace{run.typeface, run.synthesis},
                                  [](void* data) { delete static_cast<PdfFace*>(data); });
  }
  cairo_set_font_face(context, face);
  cairo_set_font_size(context, run.size);
  PdfText(run).Show(context);
}

}  // namespace bulkhead::compositor
