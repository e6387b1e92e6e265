#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/geometry.h"
#include "base/graphics/blend_mode.h"
#include "base/graphics/filter.h"
#include "renderer_process/paint/shader.h"
#include "renderer_process/platform/path.h"
#include "renderer_process/text/typeface.h"

namespace bulkhead::paint {

struct Compositing;

enum class FillRule : uint8_t { kEvenOdd, kNonZero };
enum class LineCap : uint8_t { kButt, kRound, kSquare };
enum class LineJoin : uint8_t { kMiter, kRound, kBevel };

// Fills the item's bounds, which lie on whole pixels.
struct FillRect {
  bool operator==(const FillRect&) const = default;

  Color color;
};

// Fills the item's bounds.
struct FillWithShader {
  bool operator==(const FillWithShader&) const = default;

  Shader shader;
};

struct FillPath {
  bool operator==(const FillPath&) const = default;

  Path path;
  Color color;  // With a shader, only its alpha counts.
  FillRule rule = FillRule::kEvenOdd;
  Shared<Shader> shader = {};
};

struct StrokePath {
  bool operator==(const StrokePath&) const = default;

  Path path;
  Color color;  // With a shader, only its alpha counts.
  float width = 1;
  LineCap cap = LineCap::kButt;
  LineJoin join = LineJoin::kMiter;
  float miter_limit = 10;
  std::vector<float> dashes = {};  // On, off, on and so on. Dots are dashes of length 0 with round caps.
  float dash_offset = 0;
  Shared<Shader> shader = {};
};

struct PositionedGlyph {
  bool operator==(const PositionedGlyph&) const = default;

  text::GlyphId id = 0;
  PointF origin;  // On the baseline.
};

struct DrawGlyphs {
  bool operator==(const DrawGlyphs&) const = default;

  std::shared_ptr<const text::Typeface> typeface;
  float size = 0;
  text::Synthesis synthesis;
  Color color;
  std::vector<PositionedGlyph> glyphs;
  std::u16string text;  // What the glyphs spell, for output that keeps text.
};

// Scales the image to `tile`, and fills the item's bounds with it: repeated from there, or else just once.
struct DrawImage {
  bool operator==(const DrawImage&) const = default;

  std::shared_ptr<const image::Image> image;
  RectF tile;
  bool repeats = false;
  bool smooth = true;
  std::optional<RectF> part = {};  // See Pattern.
};

// The item's bounds show a frame that another renderer draws. Only the GPU process has its pixels.
struct EmbedSurface {
  bool operator==(const EmbedSurface&) const = default;

  uint64_t surface_id = 0;
};

// Applies to the `size` items after it. From the inside out: they are drawn through `transform`, filtered, clipped,
// masked, and blended at `opacity`. So all but the items are in the coordinates outside the group.
struct Group {
  bool operator==(const Group&) const = default;
  // Whether its items are drawn apart, and the result is then treated as a whole.
  bool IsIsolated() const {
    return isolates || opacity < 1 || blend != BlendMode::kNormal || !filters.empty() || !clip_path.IsEmpty() || mask;
  }

  uint32_t size = 0;
  AffineTransform transform = {};
  Filters filters = {};
  std::optional<RectF> clip = {};
  Path clip_path = {};  // Empty for none.
  FillRule clip_rule = FillRule::kEvenOdd;
  Shared<DisplayList> mask = {};  // The group shows as much as this is opaque, or else as it is bright.
  bool masks_by_luminance = false;
  float opacity = 1;
  BlendMode blend = BlendMode::kNormal;
  bool isolates = false;  // The groups in it blend with nothing outside it.
  // Asks for a compositing layer. Then `transform` and `opacity` only stand in where it cannot have one.
  std::shared_ptr<const Compositing> compositing = {};
};

struct DisplayItem {
  bool operator==(const DisplayItem&) const = default;
  const Group* AsGroup() const { return std::get_if<Group>(&operation); }
  // How many places it takes in the list, with all that it applies to.
  uint32_t Extent() const { return AsGroup() ? AsGroup()->size + 1 : 1; }

  // Around all that the item or group can touch, in the coordinates that hold where it stands in the list.
  RectF bounds;
  std::variant<FillRect, FillWithShader, FillPath, StrokePath, DrawGlyphs, DrawImage, EmbedSurface, Group> operation;
};

// Drawing operations from back to front. It refers to nothing on the main thread, so raster threads may replay it
// while the page changes. A tile skips each item, or whole group, whose bounds miss it.
struct DisplayList {
  bool operator==(const DisplayList&) const = default;

  std::vector<DisplayItem> items;
};

}  // namespace bulkhead::paint
