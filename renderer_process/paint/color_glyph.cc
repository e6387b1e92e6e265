#include "renderer_process/paint/color_glyph.h"

#include <hb.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <numbers>

#include "renderer_process/image/image.h"

namespace bulkhead::paint {
namespace {

constexpr size_t kMaxCachedGlyphImages = 256;

// By hb_paint_composite_mode_t. "Destination" draws nothing, which the painter sees to.
constexpr auto kGlyphBlendModes = [] {
  using enum BlendMode;
  return std::array{kClear,         kCopy,       kNormal,         kNormal,     kDestinationOver, kSourceIn,
                    kDestinationIn, kSourceOut,  kDestinationOut, kSourceAtop, kDestinationAtop, kXor,
                    kPlusLighter,   kScreen,     kOverlay,        kDarken,     kLighten,         kColorDodge,
                    kColorBurn,     kHardLight,  kSoftLight,      kDifference, kExclusion,       kMultiply,
                    kHue,           kSaturation, kColor,          kLuminosity};
}();

Color FromHarfBuzz(hb_color_t color) {
  const auto channel = [](unsigned value) { return static_cast<uint8_t>(value); };
  return {channel(hb_color_get_red(color)), channel(hb_color_get_green(color)), channel(hb_color_get_blue(color)),
          channel(hb_color_get_alpha(color))};
}

// Takes HarfBuzz's drawing calls, which are in font units with y growing upwards.
class GlyphCanvas {
 public:
  GlyphCanvas(Recorder& recorder, const text::Typeface& typeface, text::GlyphId glyph)
      : typeface_(typeface), glyph_(glyph), outermost_(recorder) {}
  ~GlyphCanvas() {
    while (!groups_.empty()) groups_.pop_back();
  }

  void Push(Group group) { groups_.emplace_back(Current(), std::move(group)); }
  void Pop() { groups_.pop_back(); }

  void ClipToGlyph(hb_codepoint_t glyph) {
    Path outline = typeface_.Outline(glyph, static_cast<float>(typeface_.UnitsPerEm()), {});
    for (PointF& point : outline.points) point.y = -point.y;
    Push(outline.IsEmpty() ? Group{.clip = RectF()} : ClipTo(std::move(outline), FillRule::kNonZero));
  }

  void PushLayer() { layers_.emplace_back(Current().Region()); }
  void PopLayer(hb_paint_composite_mode_t mode) {
    const DisplayList layer = layers_.back().Finish();
    layers_.pop_back();
    if (mode == HB_PAINT_COMPOSITE_MODE_DEST || mode >= kGlyphBlendModes.size()) return;
    const ScopedGroup group(Current(), {.blend = kGlyphBlendModes[mode], .isolates = true});
    Current().Append(layer);
  }

  void Fill(Color color) { Current().Fill(RoundedRect{Current().Region().Inflated(1)}.Outline(), color); }

  // Stops may lie anywhere on the line, so the gradient is stretched to run from the first to the last.
  void Fill(Gradient gradient, hb_color_line_t* line) {
    unsigned count = hb_color_line_get_color_stops(line, 0, nullptr, nullptr);
    std::vector<hb_color_stop_t> stops(count);
    hb_color_line_get_color_stops(line, 0, &count, stops.data());
    if (stops.empty()) return;
    std::ranges::stable_sort(stops, {}, &hb_color_stop_t::offset);
    const float first = stops.front().offset;
    const float span = std::max(stops.back().offset - first, 1e-6f);
    for (const hb_color_stop_t& stop : stops)
      gradient.stops.push_back({(stop.offset - first) / span, FromHarfBuzz(stop.color)});
    const auto stretch = [&](float& from, float& to) {
      std::tie(from, to) = std::pair(std::lerp(from, to, first), std::lerp(from, to, first + span));
    };
    stretch(gradient.start.x, gradient.end.x);
    stretch(gradient.start.y, gradient.end.y);
    stretch(gradient.start_radius, gradient.end_radius);
    gradient.start_angle += gradient.sweep * first;
    gradient.sweep *= span;
    gradient.spread = std::array{Spread::kPad, Spread::kRepeat, Spread::kReflect}[hb_color_line_get_extend(line) % 3];
    Current().Add(Current().Region(), FillWithShader{{std::move(gradient)}});
  }

  bool DrawPng(hb_blob_t* png, const hb_glyph_extents_t& extents) {
    thread_local std::map<std::pair<uint32_t, text::GlyphId>, std::shared_ptr<const image::Image>> cache;
    if (cache.size() > kMaxCachedGlyphImages) cache.clear();
    const auto [entry, is_new] = cache.try_emplace({typeface_.Id(), glyph_});
    if (is_new)
      entry->second = image::Image::Create({hb_blob_get_data(png, nullptr), hb_blob_get_length(png)}).value_or(nullptr);
    if (!entry->second || entry->second->IsVector()) return false;
    const ScopedGroup upright(Current(), {.transform = {.d = -1}});
    const RectF tile = ToRectF({extents.x_bearing, -extents.y_bearing, extents.width, -extents.height});
    Current().Add(tile, DrawImage{.image = entry->second, .tile = tile});
    return true;
  }

 private:
  Recorder& Current() { return layers_.empty() ? outermost_ : layers_.back(); }

  const text::Typeface& typeface_;
  text::GlyphId glyph_;
  Recorder& outermost_;
  std::deque<Recorder> layers_;
  std::deque<ScopedGroup> groups_;
};

GlyphCanvas& CanvasOf(void* data) { return *static_cast<GlyphCanvas*>(data); }

hb_paint_funcs_t* NewPaintFunctions() {
  using Funcs = hb_paint_funcs_t;
  Funcs* funcs = hb_paint_funcs_create();
  const auto set = [funcs](auto setter, auto function) { setter(funcs, function, nullptr, nullptr); };
  const auto pop = [](Funcs*, void* data, void*) { CanvasOf(data).Pop(); };
  set(hb_paint_funcs_set_push_transform_func,
      [](Funcs*, void* data, float a, float b, float c, float d, float e, float f, void*) {
        CanvasOf(data).Push({.transform = {a, b, c, d, e, f}});
      });
  set(hb_paint_funcs_set_pop_transform_func, pop);
  set(hb_paint_funcs_set_push_clip_glyph_func,
      [](Funcs*, void* data, hb_codepoint_t glyph, hb_font_t*, void*) { CanvasOf(data).ClipToGlyph(glyph); });
  set(hb_paint_funcs_set_push_clip_rectangle_func,
      [](Funcs*, void* data, float left, float top, float right, float bottom, void*) {
        CanvasOf(data).Push({.clip = RectF::FromEdges(left, top, right, bottom)});
      });
  set(hb_paint_funcs_set_pop_clip_func, pop);
  set(hb_paint_funcs_set_push_group_func, [](Funcs*, void* data, void*) { CanvasOf(data).PushLayer(); });
  set(hb_paint_funcs_set_pop_group_func,
      [](Funcs*, void* data, hb_paint_composite_mode_t mode, void*) { CanvasOf(data).PopLayer(mode); });
  set(hb_paint_funcs_set_color_func,
      [](Funcs*, void* data, hb_bool_t, hb_color_t color, void*) { CanvasOf(data).Fill(FromHarfBuzz(color)); });
  set(hb_paint_funcs_set_image_func,
      [](Funcs*, void* data, hb_blob_t* image, unsigned, unsigned, hb_tag_t format, float, hb_glyph_extents_t* extents,
         void*) -> hb_bool_t {
        return format == HB_PAINT_IMAGE_FORMAT_PNG && extents && CanvasOf(data).DrawPng(image, *extents);
      });
  set(hb_paint_funcs_set_linear_gradient_func,
      [](Funcs*, void* data, hb_color_line_t* line, float x0, float y0, float x1, float y1, float x2, float y2, void*) {
        // The third point says which way lines of one colour run.
        const PointF normal = {y2 - y0, x0 - x2};
        const float length = normal.x * normal.x + normal.y * normal.y;
        const float share = length > 0 ? ((x1 - x0) * normal.x + (y1 - y0) * normal.y) / length : 0;
        CanvasOf(data).Fill({.start = {x0, y0}, .end = {x0 + normal.x * share, y0 + normal.y * share}}, line);
      });
  set(hb_paint_funcs_set_radial_gradient_func,
      [](Funcs*, void* data, hb_color_line_t* line, float x0, float y0, float r0, float x1, float y1, float r1, void*) {
        CanvasOf(data).Fill(
            {.type = Gradient::Type::kRadial, .start = {x0, y0}, .end = {x1, y1}, .start_radius = r0, .end_radius = r1},
            line);
      });
  set(hb_paint_funcs_set_sweep_gradient_func,
      [](Funcs*, void* data, hb_color_line_t* line, float x, float y, float from, float to, void*) {
        constexpr float kDegrees = 180 / std::numbers::pi_v<float>;
        CanvasOf(data).Fill({.type = Gradient::Type::kConic,
                             .start = {x, y},
                             .end = {x, y},
                             .start_angle = from * kDegrees + 90,
                             .sweep = (to - from) * kDegrees},
                            line);
      });
  hb_paint_funcs_make_immutable(funcs);
  return funcs;
}

}  // namespace

bool PaintColorGlyph(Recorder& recorder, const text::SizedFace& face, text::GlyphId glyph, PointF origin,
                     Color foreground) {
  static hb_paint_funcs_t* const kFunctions = NewPaintFunctions();
  const text::Typeface& typeface = *face.typeface;
  if (!typeface.HasColorGlyphs()) return false;
  const float scale = face.size / static_cast<float>(typeface.UnitsPerEm());
  const RectF reach = RectF{origin.x, origin.y - face.size, face.size, face.size}.Inflated(face.size);
  const ScopedGroup group(recorder,
                          {.transform = {scale, 0, 0, -scale, origin.x, origin.y}, .clip = reach, .isolates = true});
  GlyphCanvas canvas(recorder, typeface, glyph);
  return hb_font_paint_glyph_or_fail(typeface.HarfBuzzFont(), glyph, kFunctions, &canvas, 0,
                                     HB_COLOR(foreground.b, foreground.g, foreground.r, foreground.a));
}

}  // namespace bulkhead::paint
