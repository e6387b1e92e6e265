#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/geometry.h"
#include "renderer_process/platform/affine_transform.h"
#include "renderer_process/platform/color.h"
#include "renderer_process/platform/path.h"
#include "renderer_process/text/typeface.h"

namespace bulkhead::image {
class Image;
}

namespace bulkhead::paint {

// Fills the item's bounds, which lie on whole pixels.
struct FillRect {
  Color color;
};

// Fills by the even-odd rule, so a ring is two outlines.
struct FillPath {
  Path path;
  Color color;
};

struct StrokePath {
  Path path;
  Color color;
  float width = 1;
  float dash = 0;  // With `gap` at 0 the line is solid. Dots are dashes of length 0 with round caps.
  float gap = 0;
  bool round_caps = false;
};

struct PositionedGlyph {
  text::GlyphId id = 0;
  PointF origin;  // On the baseline.
};

struct DrawGlyphs {
  std::shared_ptr<const text::Typeface> typeface;
  float size = 0;
  text::Synthesis synthesis;
  Color color;
  std::vector<PositionedGlyph> glyphs;
  std::u16string text;  // What the glyphs spell, for output that keeps text.
};

// Scales the image to `tile`, and fills the item's bounds with it: repeated from there, or else just once.
struct DrawImage {
  std::shared_ptr<const image::Image> image;
  RectF tile;
  bool repeats = false;
  bool smooth = true;
};

struct GradientStop {
  float offset = 0;  // From 0 to 1, in order.
  Color color;
};

// Fills the item's bounds. A linear gradient runs from `start` to `end`. A radial one runs outwards from `start`, and
// `end` is the corner of the box around its last ellipse, so that the radii are `end - start`.
struct DrawGradient {
  bool radial = false;
  bool repeats = false;
  PointF start;
  PointF end;
  std::vector<GradientStop> stops;
};

// Applies to the items after it, up to but not including index `end`. From the inside out: they are drawn through
// `transform`, blurred, clipped, and blended at `opacity`. So the clips, like the group's bounds, are in the
// coordinates outside the group.
struct Group {
  uint32_t end = 0;
  AffineTransform transform;
  float blur = 0;  // The standard deviation of a Gaussian, in pixels.
  std::optional<RectF> clip;
  Path clip_path;  // Even-odd. Empty for none.
  float opacity = 1;
};

struct DisplayItem {
  // Around all that the item or group can touch, in the coordinates that hold where it stands in the list.
  RectF bounds;
  std::variant<FillRect, FillPath, StrokePath, DrawGlyphs, DrawImage, DrawGradient, Group> operation;
};

// Drawing operations from back to front. It refers to nothing on the main thread, so raster threads may replay it
// while the page changes. A tile skips each item, or whole group, whose bounds miss it.
struct DisplayList {
  std::vector<DisplayItem> items;
};

}  // namespace bulkhead::paint
