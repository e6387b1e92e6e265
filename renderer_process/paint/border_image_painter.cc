#include "renderer_process/paint/border_image_painter.h"

#include <algorithm>
#include <cmath>

#include "renderer_process/image/image.h"

namespace bulkhead::paint {
namespace {

// Per side, however small a page makes them.
constexpr float kMaxBorderTiles = 256;

// One of the three columns or rows: where it is in the image, and where it goes.
struct BorderSpan {
  float Scale() const { return size / source_size; }

  float source_start;
  float source_size;
  float start;
  float size;
};

std::array<BorderSpan, 3> SpansOf(float image_size, float first_slice, float last_slice, float start, float size,
                                  float first_width, float last_width) {
  return {{{0, first_slice, start, first_width},
           {first_slice, image_size - first_slice - last_slice, start + first_width, size - first_width - last_width},
           {image_size - last_slice, last_slice, start + size - last_width, last_width}}};
}

// The copies of a span's part of the image, each `scale` times its size or as near as the tiling allows.
std::vector<BorderSpan> TilesOf(const BorderSpan& span, css::BorderImageTiling tiling, float scale) {
  using enum css::BorderImageTiling;
  float size = span.source_size * scale;
  const float fitting = span.size / size;
  if (tiling == kStretch || !(fitting > 0 && fitting < kMaxBorderTiles)) return {span};
  const float count = tiling == kRound   ? std::max(std::round(fitting), 1.0f)
                      : tiling == kSpace ? std::floor(fitting)
                                         : std::ceil((fitting - 1) / 2) * 2 + 1;
  if (tiling == kRound) size = span.size / count;
  const float gap = tiling == kSpace ? (span.size - size * count) / (count + 1) : 0;
  const float first = span.start + (span.size - size * count - gap * (count - 1)) / 2;
  std::vector<BorderSpan> tiles(static_cast<size_t>(count));
  for (size_t i = 0; i < tiles.size(); ++i) {
    // On whole pixels, so that no seam shows between two.
    const float start = first + i * (size + gap);
    tiles[i] = {span.source_start, span.source_size, std::round(start), std::round(start + size) - std::round(start)};
  }
  std::erase_if(tiles, [](const BorderSpan& tile) { return tile.size == 0; });
  return tiles;
}

}  // namespace

bool PaintBorderImage(Recorder& recorder, const css::ComputedStyle& style, const BoxShape& shape) {
  if (style.border_image_source.empty()) return false;
  const css::StyleImage& source = style.border_image_source[0];
  const std::shared_ptr<const image::Image> image = source.LoadedImage();
  if (!image && !source.gradient) return false;
  const auto resolve = [&](const css::BorderImageSide& side, size_t index, float basis) {
    return side.is_number ? side.length.px * shape.border[index] : side.length.Resolve(basis);
  };
  SideWidths outsets;
  for (size_t i = 0; i < 4; ++i) outsets[i] = -std::round(resolve(style.border_image_outset.CyclicAt(i, {}), i, 0));
  const RectF area = shape.border_box.Inset(outsets).rect;
  const SizeF whole = image ? image->Natural().Concrete(area.GetSize()) : area.GetSize();

  SideWidths slices;
  SideWidths widths;
  for (size_t i = 0; i < 4; ++i) {
    const float length = i % 2 == 0 ? whole.height : whole.width;
    slices[i] =
        std::min(style.border_image_slice.CyclicAt(i, {css::Length::Percent(100)}).length.Resolve(length), length);
    const css::BorderImageSide width = style.border_image_width.CyclicAt(i, {css::Length::Px(1), true});
    widths[i] = !width.length.IsAuto() ? resolve(width, i, i % 2 == 0 ? area.height : area.width)
                : image                ? slices[i]
                                       : shape.border[i];
  }
  const float fit =
      std::fmin(1, std::fmin(area.height / (widths[0] + widths[2]), area.width / (widths[1] + widths[3])));
  for (float& width : widths) width = std::round(width * fit);

  const auto columns = SpansOf(whole.width, slices[3], slices[1], area.x, area.width, widths[3], widths[1]);
  const auto rows = SpansOf(whole.height, slices[0], slices[2], area.y, area.height, widths[0], widths[2]);
  const bool fills = style.border_image_slice.CyclicAt(0, {}).fills;
  for (size_t part = 0; part < 9; ++part) {
    const BorderSpan& column = columns[part % 3];
    const BorderSpan& row = rows[part / 3];
    const RectF rect = {column.start, row.start, column.size, row.size};
    if ((part == 4 && !fills) || rect.IsEmpty() || column.source_size <= 0 || row.source_size <= 0) continue;
    // Only the middle column and row repeat, at the scale of the edge that they run along.
    const auto across =
        TilesOf(column, style.border_image_repeat[0], part % 3 == 1 ? rows[part == 7 ? 2 : 0].Scale() : 0);
    const auto down =
        TilesOf(row, style.border_image_repeat[1], part / 3 == 1 ? columns[part == 5 ? 2 : 0].Scale() : 0);
    for (const BorderSpan& y : down) {
      for (const BorderSpan& x : across) {
        const ScopedGroup place(recorder,
                                {.transform = {x.Scale(), 0, 0, y.Scale(), x.start - x.source_start * x.Scale(),
                                               y.start - y.source_start * y.Scale()},
                                 .clip = rect.Intersection({x.start, y.start, x.size, y.size})});
        PaintImageTile(recorder, style, source, RectF::At({}, whole), RectF::At({}, whole),
                       RectF{x.source_start, y.source_start, x.source_size, y.source_size});
      }
    }
  }
  return true;
}

}  // namespace bulkhead::paint
