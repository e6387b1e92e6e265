// What a shape can be filled with, besides one colour.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "base/geometry.h"
#include "renderer_process/platform/affine_transform.h"
#include "renderer_process/platform/color.h"

namespace bulkhead::image {
class Image;
}

namespace bulkhead::paint {

struct DisplayList;

// An immutable value, or null, that is cheap to copy to another thread. Two are equal if their values are.
template <typename T>
struct Shared : std::shared_ptr<const T> {
  Shared() = default;
  explicit Shared(T value) : std::shared_ptr<const T>(std::make_shared<const T>(std::move(value))) {}
  bool operator==(const Shared& other) const {
    return this->get() == other.get() || (*this && other && **this == *other);
  }
};

struct GradientStop {
  bool operator==(const GradientStop&) const = default;

  float offset = 0;  // From 0 to 1, in order.
  Color color;
};

// What lies beyond a gradient's ends.
enum class Spread : uint8_t { kPad, kRepeat, kReflect };

struct Gradient {
  enum class Type : uint8_t {
    kLinear,  // From `start` to `end`.
    kRadial,  // From the circle around `start` to the circle around `end`.
    kConic,   // Around `start`, from `start_angle` through `sweep`: degrees clockwise from straight up.
  };
  bool operator==(const Gradient&) const = default;

  Type type = Type::kLinear;
  Spread spread = Spread::kPad;
  bool premultiplies = true;  // CSS mixes premultiplied colours. SVG and canvases do not.
  PointF start = {};
  PointF end = {};
  float start_radius = 0;
  float end_radius = 0;
  float start_angle = 0;
  float sweep = 360;
  std::vector<GradientStop> stops = {};
};

// Copies of a tile of `size`, of which one has its corner at the origin. The tile is `image` scaled, or else `picture`.
struct Pattern {
  bool operator==(const Pattern&) const = default;

  std::shared_ptr<const image::Image> image = {};
  Shared<DisplayList> picture = {};
  SizeF size = {};
  bool repeats_x = true;
  bool repeats_y = true;
  bool smooth = true;
  // Within `size`. No pixel outside it is sampled, so the neighbours of a slice do not bleed into it.
  std::optional<RectF> part = {};
};

struct Shader {
  bool operator==(const Shader&) const = default;

  std::variant<Gradient, Pattern> source;
  AffineTransform transform = {};  // From the source's coordinates to the shape's.
};

}  // namespace bulkhead::paint
