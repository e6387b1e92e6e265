#include "renderer_process/compositor/pdf_fonts.h"

#include <hb.h>
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <algorithm>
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

// A run's text as Cairo wants it, and what each of its characters would look like on its own.
struct PdfText {
  explicit PdfText(const paint::DrawGlyphs& run) {
    // A space is drawn as a gap, which is also how a reader of the file finds it.
    const bool draws_spaces =
        std::ranges::contains(run.glyphs, run.typeface->GlyphFor(' '), &paint::PositionedGlyph::id);
    for (size_t at = 0; at < run.text.size();) {
      const size_t start = at;
      UChar32 character = 0;
      U16_NEXT(run.text, at, run.text.size(), character);
      if (character == ' ' && !draws_spaces) continue;
      const UCharDirection direction = u_charDirection(character);
      is_backward |= direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC;
      plain_glyphs.push_back(run.typeface->GlyphFor(character));
      // Cairo gives up on the whole document at a NUL or a noncharacter.
      utf8 +=
          character != 0 && U_IS_UNICODE_CHAR(character) ? Utf16ToUtf8(run.text.substr(start, at - start)) : "\uFFFD";
      offsets.push_back(static_cast<int>(utf8.size()));
    }
    is_backward &= run.glyphs.front().origin.x < run.glyphs.back().origin.x;
  }

  std::string utf8;
  std::vector<int> offsets = {0};
  std::vector<text::GlyphId> plain_glyphs;
  bool is_backward = false;  // The last glyph is that of the first character.
};

// Says which characters each glyph stands for. A ligature takes up to three. Where the two cannot be matched up, all
// that is left is one cluster.
std::vector<cairo_text_cluster_t> ClustersOf(const paint::DrawGlyphs& run, const PdfText& text) {
  const auto glyph_at = [&](size_t index) {
    return run.glyphs[text.is_backward ? run.glyphs.size() - 1 - index : index].id;
  };
  std::vector<cairo_text_cluster_t> clusters;
  size_t character = 0;
  for (size_t glyph = 0; glyph < run.glyphs.size(); ++glyph) {
    const size_t glyphs_left = run.glyphs.size() - glyph;
    const size_t characters_left = text.plain_glyphs.size() - character;
    const auto resumes_after = [&](size_t count) {
      return count < characters_left && text.plain_glyphs[character + count] == glyph_at(glyph + 1);
    };
    size_t count = 0;
    if (glyphs_left > 1 && characters_left > 1) {
      const bool is_plain = glyphs_left == characters_left || text.plain_glyphs[character] == glyph_at(glyph);
      count = is_plain ? 1 : resumes_after(2) ? 2 : resumes_after(3) ? 3 : 0;
    }
    if (count == 0) {
      clusters.push_back({text.offsets.back() - text.offsets[character], static_cast<int>(glyphs_left)});
      break;
    }
    clusters.push_back({text.offsets[character + count] - text.offsets[character], 1});
    character += count;
  }
  return clusters;
}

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
  std::vector<cairo_glyph_t> glyphs;
  glyphs.reserve(run.glyphs.size());
  for (const paint::PositionedGlyph& glyph : run.glyphs) glyphs.push_back({glyph.id, glyph.origin.x, glyph.origin.y});
  const PdfText text(run);
  const std::vector<cairo_text_cluster_t> clusters = ClustersOf(run, text);
  cairo_show_text_glyphs(context, text.utf8.data(), static_cast<int>(text.utf8.size()), glyphs.data(),
                         static_cast<int>(glyphs.size()), clusters.data(), static_cast<int>(clusters.size()),
                         text.is_backward ? CAIRO_TEXT_CLUSTER_FLAG_BACKWARD : cairo_text_cluster_flags_t{});
}

}  // namespace bulkhead::compositor
