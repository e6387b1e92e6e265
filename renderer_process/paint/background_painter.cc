#include "renderer_process/paint/background_painter.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "renderer_process/image/image.h"
#include "renderer_process/paint/gradient.h"
#include "renderer_process/paint/image_painter.h"

namespace bulkhead::paint {
namespace {

// Tiles that are drawn one by one stop here, however small a page makes them.
constexpr int kMaxSeparateTiles = 16384;
constexpr int kFewTiles = 64;

// https://drafts.csswg.org/css-backgrounds-3/#background-size
SizeF TileSize(const css::BackgroundSize& size, const image::Image* image, SizeF area) {
  const image::NaturalSize natural = image ? image->Natural() : image::NaturalSize();
  const auto& [width, height] = size.size;
  if (size.type != css::BackgroundSize::Type::kExplicit) {
    if (natural.ratio == 0) return area;
    const auto [contain, cover] = std::minmax({area.width, area.height * natural.ratio});
    const float used = size.type == css::BackgroundSize::Type::kCover ? cover : contain;
    return {used, used / natural.ratio};
  }
  if (width.IsAuto() && height.IsAuto()) return natural.Concrete(area);
  const SizeF open = {natural.width.value_or(area.width), natural.height.value_or(area.height)};
  return image::NaturalSize{width.IsAuto() ? std::nullopt : std::optional(width.Resolve(area.width)),
                            height.IsAuto() ? std::nullopt : std::optional(height.Resolve(area.height)), natural.ratio}
      .Concrete(open);
}

// `round` fits a whole number of tiles, and a side that is `auto` then keeps their shape.
SizeF RoundedTileSize(SizeF size, const css::BackgroundLayer& layer, SizeF area) {
  const auto scale = [](css::Repeat repeat, float tile, float room) {
    return repeat == css::Repeat::kRound && room > 0 ? room / std::max(1.0f, std::round(room / tile)) / tile : 1;
  };
  const float x = scale(layer.repeat.x, size.width, area.width);
  const float y = scale(layer.repeat.y, size.height, area.height);
  const auto follows = [&](css::Repeat repeat, const css::Length& given) {
    return repeat != css::Repeat::kRound && layer.size.type == css::BackgroundSize::Type::kExplicit && given.IsAuto();
  };
  return {size.width * (follows(layer.repeat.x, layer.size.size.x) ? y : x),
          size.height * (follows(layer.repeat.y, layer.size.size.y) ? x : y)};
}

// Where the tiles lie along one axis. https://drafts.csswg.org/css-backgrounds-3/#background-repeat
struct TileAxis {
  static TileAxis Of(css::Repeat repeat, const css::Length& position, float size, float area_start, float area_size) {
    const float fitting = std::floor(area_size / size);
    if (repeat == css::Repeat::kSpace && fitting >= 2) return {area_start, size, (area_size - size) / (fitting - 1)};
    const bool repeats = repeat == css::Repeat::kRepeat || repeat == css::Repeat::kRound;
    return {std::round(area_start + position.Resolve(area_size - size)), size, repeats ? size : 0};
  }

  // The first tile that reaches past `from`.
  float FirstFrom(float from) const { return step > 0 ? start + std::floor((from - start) / step) * step : start; }
  int CountIn(float from, float to) const {
    return step > 0 ? static_cast<int>(std::min<float>(std::ceil((to - FirstFrom(from)) / step), kMaxSeparateTiles))
                    : 1;
  }

  float start;
  float size;
  float step;  // 0 for a single tile.
};

// A corner that is tight beside the spread stays nearly as sharp.
// https://drafts.csswg.org/css-backgrounds-3/#shadow-shape
RoundedRect SpreadBy(const RoundedRect& edge, float spread) {
  RoundedRect cast = edge.Outset(spread);
  for (size_t corner = 0; corner < 4; ++corner) {
    if (edge.radii[corner].IsEmpty()) continue;
    const auto tighten = [&](float& grown, float radius, float side) {
      if (radius >= spread) return;
      // A circle stays a circle.
      const float coverage = std::min(2 * radius / side, 1.0f);
      grown -= spread * std::pow(1 - radius / spread, 3.0f) * (1 - std::pow(coverage, 3.0f));
    };
    tighten(cast.radii[corner].width, edge.radii[corner].width, edge.rect.width);
    tighten(cast.radii[corner].height, edge.radii[corner].height, edge.rect.height);
  }
  return cast;
}

// What `background-clip: text` leaves of a layer.
Group ClipToText(css::BackgroundBox clip, const BoxShape& shape) {
  return clip == css::BackgroundBox::kText ? Group{.clip = shape.border_box.rect, .mask = shape.text} : Group();
}

bool Scrolls(const css::BackgroundLayer& layer, const BoxShape& shape) {
  return layer.attachment == css::BackgroundAttachment::kLocal && shape.scrolled;
}

// https://drafts.csswg.org/css-backgrounds-3/#background-attachment
RoundedRect AreaOfLayer(const css::BackgroundLayer& layer, css::BackgroundBox which, const BoxShape& shape) {
  if (!Scrolls(layer, shape)) return shape.Area(which);
  const auto [top, right, bottom, left] = shape.border;
  const RoundedRect border_box = RoundedRect{*shape.scrolled}.Inset({-top, -right, -bottom, -left});
  return BoxShape{.border_box = border_box, .border = shape.border, .padding = shape.padding, .text = shape.text}.Area(
      which);
}

// A layer that scrolls shows only where the content does.
Group ClipToScrollPort(const css::BackgroundLayer& layer, const BoxShape& shape) {
  return Scrolls(layer, shape) ? ClipTo(shape.Area(css::BackgroundBox::kPaddingBox)) : Group();
}

}  // namespace

void PaintImageTile(Recorder& recorder, const css::ComputedStyle& style, const css::StyleImage& source,
                    const RectF& tile, const RectF& bounds, const std::optional<RectF>& part) {
  if (source.gradient) return recorder.Add(bounds, FillWithShader{ResolveGradient(*source.gradient, tile, style)});
  PaintAnyImage(recorder, bounds,
                {.image = source.LoadedImage(),
                 .tile = tile,
                 .repeats = !tile.Contains(bounds),
                 .smooth = IsSmooth(style),
                 .part = part});
}

void PaintImageLayer(Recorder& recorder, const css::ComputedStyle& style, const css::BackgroundLayer& layer,
                     const RectF& area, const RoundedRect& clip) {
  const std::shared_ptr<const image::Image> image = layer.image.LoadedImage();
  if (!image && !layer.image.gradient) return;
  SizeF size = TileSize(layer.size, image.get(), area.GetSize());
  if (size.IsEmpty()) return;
  size = RoundedTileSize(size, layer, area.GetSize());
  const TileAxis x = TileAxis::Of(layer.repeat.x, layer.position.x, size.width, area.x, area.width);
  const TileAxis y = TileAxis::Of(layer.repeat.y, layer.position.y, size.height, area.y, area.height);

  const ScopedGroup corners(recorder, clip.IsRounded() ? ClipTo(clip) : Group());
  RectF covered = clip.rect.Intersection(ToRectF(EnclosingRect(recorder.Region())));
  if (x.step == 0) covered = covered.Intersection({x.start, covered.y, x.size, covered.height});
  if (y.step == 0) covered = covered.Intersection({covered.x, y.start, covered.width, y.size});
  if (covered.IsEmpty()) return;
  const PointF first{x.FirstFrom(covered.x), y.FirstFrom(covered.y)};
  if (image && x.step <= x.size && y.step <= y.size) {
    return PaintImageTile(recorder, style, layer.image, {first.x, first.y, x.size, y.size}, covered);
  }

  const int columns = x.CountIn(covered.x, covered.Right());
  if (layer.image.gradient && columns * y.CountIn(covered.y, covered.Bottom()) > kFewTiles) {
    // A grid of small gradients is one tile, repeated.
    const RectF tile = {0, 0, x.size, y.size};
    Recorder picture(tile);
    PaintImageTile(picture, style, layer.image, tile, tile);
    const Pattern pattern{.picture = Shared(picture.Finish()),
                          .size = {std::max(x.step, x.size), std::max(y.step, y.size)}};
    return recorder.Add(covered, FillWithShader{{pattern, AffineTransform::Translation(x.start, y.start)}});
  }
  const int count = std::min(columns * y.CountIn(covered.y, covered.Bottom()), kMaxSeparateTiles);
  for (int index = 0; index < count; ++index) {
    const auto [row, column] = std::div(index, columns);
    const RectF tile{first.x + column * x.step, first.y + row * y.step, x.size, y.size};
    PaintImageTile(recorder, style, layer.image, tile, tile.Intersection(covered));
  }
}

RoundedRect BoxShape::Area(css::BackgroundBox which) const {
  switch (which) {
    case css::BackgroundBox::kBorderBox: return border_box;
    case css::BackgroundBox::kPaddingBox: return border_box.Inset(border);
    case css::BackgroundBox::kContentBox: return border_box.Inset(border).Inset(padding);
    case css::BackgroundBox::kText: break;
  }
  return text ? border_box : RoundedRect{};
}

bool HasBackground(const css::ComputedStyle& style) {
  return !style.Resolve(style.background_color).IsTransparent() ||
         !std::ranges::all_of(style.background_image, &css::StyleImage::IsNone);
}

void PaintBackground(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& positioned,
                     const BoxShape& painted, const RectF& viewport) {
  const size_t last = style.BackgroundLayerCount() - 1;
  const css::BackgroundLayer bottom = {.attachment = style.background_attachment.CyclicAt(last, {}),
                                       .clip = style.background_clip.CyclicAt(last, {})};
  // Layers blend with each other, and with nothing behind the box.
  const bool blends =
      std::ranges::any_of(style.background_blend_mode, [](BlendMode mode) { return mode != BlendMode::kNormal; });
  const ScopedGroup isolation(recorder, {.isolates = blends});
  {
    const ScopedGroup text(recorder, ClipToText(bottom.clip, painted));
    const ScopedGroup port(recorder, ClipToScrollPort(bottom, painted));
    recorder.Fill(AreaOfLayer(bottom, bottom.clip, painted), style.Resolve(style.background_color));
  }
  PaintBackgroundImages(recorder, style, positioned, painted, viewport);
}

void PaintBackgroundImages(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& positioned,
                           const BoxShape& painted, const RectF& viewport) {
  for (size_t index = style.background_image.size(); index-- > 0;) {
    const css::BackgroundLayer layer = style.BackgroundLayerAt(index);
    const bool is_fixed = layer.attachment == css::BackgroundAttachment::kFixed;
    const ScopedGroup blend(recorder, {.blend = style.background_blend_mode.CyclicAt(index, BlendMode::kNormal)});
    const ScopedGroup text(recorder, ClipToText(layer.clip, painted));
    const ScopedGroup port(recorder, ClipToScrollPort(layer, painted));
    PaintImageLayer(recorder, style, layer, is_fixed ? viewport : AreaOfLayer(layer, layer.origin, positioned).rect,
                    AreaOfLayer(layer, layer.clip, painted));
  }
}

void PaintBoxShadows(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& shape, bool inset) {
  const RoundedRect edge = shape.Area(inset ? css::BackgroundBox::kPaddingBox : css::BackgroundBox::kBorderBox);
  for (const css::Shadow& shadow : std::views::reverse(style.box_shadow.Items())) {
    if (shadow.inset != inset) continue;
    const RoundedRect cast = SpreadBy(edge, inset ? -shadow.spread : shadow.spread).Moved({shadow.x, shadow.y});
    const RoundedRect surroundings{cast.rect.Union(edge.rect).Inflated(shadow.blur * 2 + 1)};
    const ScopedGroup clip(recorder, inset ? ClipTo(edge) : ClipTo(surroundings.RingAround(edge)));
    const ScopedGroup blur(recorder, BlurBy(shadow.blur / 2));
    recorder.Fill(inset ? surroundings.RingAround(cast) : cast.Outline(), style.Resolve(shadow.color));
  }
}

}  // namespace bulkhead::paint
