#include "renderer_process/text/typeface.h"

#include <hb-ot.h>
#include <hb.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <atomic>
#include <span>

#include "renderer_process/text/font_source.h"
#include "renderer_process/text/woff.h"

namespace bulkhead::text {
namespace {

constexpr float kSyntheticSlant = 0.25f;
constexpr float kSyntheticBoldEms = 0.03f;

// Installed faces are numbered by the browser, from 0.
uint32_t NewTypefaceId() {
  static std::atomic<uint32_t> next_id = 1U << 31;
  return next_id++;
}

// Takes the blob. Null if it is no OpenType font.
std::shared_ptr<const Typeface> TypefaceIn(hb_blob_t* blob, int index, uint32_t id) {
  hb_face_t* face = hb_face_create(blob, index);
  hb_font_t* font = hb_face_get_glyph_count(face) > 0 ? hb_font_create(face) : nullptr;
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  return font ? std::make_shared<const Typeface>(id, font) : nullptr;
}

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
  return TypefaceIn(MapFontFile(file.fd.Get()), file.face_index, file.id);
}

std::shared_ptr<const Typeface> Typeface::FromWebFont(std::string bytes) {
  std::optional<std::string> unpacked = UnpackFont(std::move(bytes));
  if (!unpacked) return nullptr;
  auto* owner = new std::string(*std::move(unpacked));
  const auto release = [](void* string) { delete static_cast<std::string*>(string); };
  return TypefaceIn(hb_blob_create(owner->data(), owner->size(), HB_MEMORY_MODE_READONLY, owner, release), 0,
                    NewTypefaceId());
}

std::shared_ptr<const Typeface> Typeface::Instance(std::vector<FontSetting> axes) const {
  hb_face_t* face = hb_font_get_face(font_);
  std::erase_if(axes, [face](const FontSetting& axis) {
    hb_ot_var_axis_info_t info;
    return !hb_ot_var_find_axis_info(face, axis.tag, &info);
  });
  if (axes.empty()) return nullptr;
  std::erase_if(instances_, [](const auto& entry) { return entry.second.expired(); });
  std::weak_ptr<const Typeface>& known = instances_[axes];
  if (std::shared_ptr<const Typeface> instance = known.lock()) return instance;
  hb_font_t* font = hb_font_create(face);
  for (const auto& [tag, value] : axes) hb_font_set_variation(font, tag, value);
  auto instance = std::make_shared<const Typeface>(NewTypefaceId(), font);
  known = instance;
  return instance;
}

Typeface::Typeface(uint32_t id, hb_font_t* font)
    : id_(id), font_(font), units_per_em_(static_cast<int>(hb_face_get_upem(hb_font_get_face(font)))) {
  hb_face_t* face = hb_font_get_face(font);
  has_color_glyphs_ = hb_ot_color_has_paint(face) || hb_ot_color_has_layers(face) || hb_ot_color_has_png(face);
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

RectF Typeface::BoundsOf(GlyphId glyph, float size) const {
  hb_glyph_extents_t box{};
  hb_font_get_glyph_extents(font_, glyph, &box);
  const float scale = size / units_per_em_;
  return {box.x_bearing * scale, -box.y_bearing * scale, box.width * scale, -box.height * scale};
}

}  // namespace bulkhead::text
