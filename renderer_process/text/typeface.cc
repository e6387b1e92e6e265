#include "renderer_process/text/typeface.h"

#include <hb.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <span>

#include "renderer_process/text/font_source.h"

namespace bulkhead::text {
namespace {

constexpr float kSyntheticSlant = 0.25f;
constexpr float kSyntheticBoldEms = 0.03f;

hb_blob_t* MapFontFile(int fd) {
  struct stat status{};
  if (fstat(fd, &status) != 0) return hb_blob_get_empty();
  void* address = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, fd, 0);
  if (address == MAP_FAILED) return hb_blob_get_empty();
  using Mapping = std::span<char>;
  auto* mapping = new Mapping(static_cast<char*>(address), status.st_size);
  return hb_blob_create(mapping->data(), mapping->size(), HB_MEMORY_MODE_READONLY, mapping, [](void* owned) {
    const std::unique_ptr<Mapping> range(static_cast<Mapping*>(owned));
    munmap(range->data(), range->size());
  });
}

// Receives an outline in font units, where y grows upwards.
struct OutlinePen {
  static OutlinePen& From(void* pen) { return *static_cast<OutlinePen*>(pen); }
  PointF Map(float x, float y) const { return {(x + y * slant) * scale, -y * scale}; }

  float scale;
  float slant;
  Path path;
};

// HarfBuzz turns quadratic curves into cubic ones for a pen that takes none.
hb_draw_funcs_t* NewPenFunctions() {
  hb_draw_funcs_t* functions = hb_draw_funcs_create();
  hb_draw_funcs_set_move_to_func(
      functions,
      [](hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x, float y, void*) {
        OutlinePen& pen = OutlinePen::From(data);
        pen.path.MoveTo(pen.Map(x, y));
      },
      nullptr, nullptr);
  hb_draw_funcs_set_line_to_func(
      functions,
      [](hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x, float y, void*) {
        OutlinePen& pen = OutlinePen::From(data);
        pen.path.LineTo(pen.Map(x, y));
      },
      nullptr, nullptr);
  hb_draw_funcs_set_cubic_to_func(
      functions,
      [](hb_draw_funcs_t*, void* data, hb_draw_state_t*, float x1, float y1, float x2, float y2, float x, float y,
         void*) {
        OutlinePen& pen = OutlinePen::From(data);
        pen.path.CubicTo(pen.Map(x1, y1), pen.Map(x2, y2), pen.Map(x, y));
      },
      nullptr, nullptr);
  hb_draw_funcs_set_close_path_func(
      functions, [](hb_draw_funcs_t*, void* data, hb_draw_state_t*, void*) { OutlinePen::From(data).path.Close(); },
      nullptr, nullptr);
  hb_draw_funcs_make_immutable(functions);
  return functions;
}

}  // namespace

std::shared_ptr<const Typeface> Typeface::Load(const FontFile& file) {
  hb_blob_t* blob = MapFontFile(file.fd.Get());
  hb_face_t* face = hb_face_create(blob, file.face_index);
  hb_font_t* font = hb_face_get_glyph_count(face) > 0 ? hb_font_create(face) : nullptr;
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  return font ? std::make_shared<const Typeface>(file.id, font) : nullptr;
}

Typeface::Typeface(uint32_t id, hb_font_t* font)
    : id_(id), font_(font), units_per_em_(static_cast<int>(hb_face_get_upem(hb_font_get_face(font)))) {
  hb_font_make_immutable(font_);
}

Typeface::~Typeface() { hb_font_destroy(font_); }

bool Typeface::IsBold() const { return hb_style_get_value(font_, HB_STYLE_TAG_WEIGHT) >= 600; }

bool Typeface::IsItalic() const {
  return hb_style_get_value(font_, HB_STYLE_TAG_ITALIC) != 0 ||
         hb_style_get_value(font_, HB_STYLE_TAG_SLANT_ANGLE) != 0;
}

GlyphId Typeface::GlyphFor(char32_t character) const {
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(font_, character, &glyph) ? glyph : 0;
}

Path Typeface::Outline(GlyphId glyph, float size, Synthesis synthesis) const {
  static hb_draw_funcs_t* const kPenFunctions = NewPenFunctions();
  OutlinePen pen{.scale = size / units_per_em_, .slant = synthesis.italic ? kSyntheticSlant : 0, .path = {}};
  hb_font_t* font = synthesis.bold ? hb_font_create_sub_font(font_) : hb_font_reference(font_);
  if (synthesis.bold) hb_font_set_synthetic_bold(font, kSyntheticBoldEms, kSyntheticBoldEms, /*in_place=*/true);
  hb_font_draw_glyph(font, glyph, kPenFunctions, &pen);
  hb_font_destroy(font);
  return std::move(pen.path);
}

}  // namespace bulkhead::text
