// The computed values of the properties that transform, filter, clip and animate a box as a whole.
#pragma once

#include "base/graphics/blend_mode.h"
#include "renderer_process/css/properties/property_id.h"
#include "renderer_process/css/style/values.h"
#include "renderer_process/platform/animation_timing.h"
#include "renderer_process/platform/transform_operation.h"

namespace bulkhead::css {

enum class TransformStyle : uint8_t { kFlat, kPreserve3d };
enum class BackfaceVisibility : uint8_t { kVisible, kHidden };
enum class Resize : uint8_t { kNone, kBoth, kHorizontal, kVertical, kBlock, kInline };
enum class Isolation : uint8_t { kAuto, kIsolate };
enum class ImageRendering : uint8_t { kAuto, kSmooth, kCrispEdges, kPixelated };
enum class MaskMode : uint8_t { kMatchSource, kAlpha, kLuminance };
enum class MaskComposite : uint8_t { kAdd, kSubtract, kIntersect, kExclude };
enum class BorderImageTiling : uint8_t { kStretch, kRepeat, kRound, kSpace };
enum class TransitionBehavior : uint8_t { kNormal, kAllowDiscrete };
enum class AnimationPlayState : uint8_t { kRunning, kPaused };

struct TransformStep {
  bool operator==(const TransformStep&) const = default;

  TransformOperation operation = {};
  LengthPair comparison = {};  // A translation by min() or max() cannot be plain numbers until the box has a size.
};
using TransformSteps = SharedList<TransformStep>;

TransformList ResolveTransform(const TransformSteps& steps, SizeF box);

struct TransformOrigin {
  bool operator==(const TransformOrigin&) const = default;

  LengthPair position = {Length::Percent(50), Length::Percent(50)};
  float z = 0;
};

// https://drafts.fxtf.org/filter-effects/#supported-filter-functions
struct FilterFunction {
  enum class Type : uint8_t {
    kBlur,       // `amount` is in pixels.
    kHueRotate,  // In degrees.
    kGrayscale,
    kInvert,
    kSepia,
    kOpacity,  // From here on, an amount of 1 changes nothing.
    kBrightness,
    kContrast,
    kSaturate,
    kDropShadow,
    kReference,  // An SVG <filter>.
  };
  bool operator==(const FilterFunction&) const = default;

  Type type = Type::kBlur;
  float amount = 0;
  Shadow shadow = {};
  Atom url = {};
};

// https://drafts.csswg.org/css-shapes-1/#basic-shape-functions
struct ClipShape {
  enum class Type : uint8_t {
    kBox,        // The reference box itself.
    kInset,      // `lengths` are the top, right, bottom and left.
    kCircle,     // The centre's x and y, and the radius: auto for `closest-side`, and none for `farthest-side`.
    kEllipse,    // The same, with two radii.
    kPolygon,    // Each corner's x and y.
    kPath,       // `text` is SVG path data.
    kReference,  // `text` is the URL of an SVG <clipPath>.
  };
  bool operator==(const ClipShape&) const = default;

  Type type = Type::kBox;
  BackgroundBox box = BackgroundBox::kBorderBox;
  bool is_even_odd = false;
  SharedList<Length> lengths = {};
  SharedList<LengthPair> radii = {};  // Of an inset's corners, clockwise from the top left.
  Atom text = {};
};

// One side of border-image-slice, -width or -outset. https://drafts.csswg.org/css-backgrounds-3/#border-images
struct BorderImageSide {
  bool operator==(const BorderImageSide&) const = default;

  Length length = {};
  bool is_number = false;  // Then `length.px` is a number of the image's pixels, or of border widths.
  bool fills = false;      // A slice has the keyword `fill`.
};

// An entry of transition-property. https://drafts.csswg.org/css-transitions-1/#transition-property-property
struct TransitionProperty {
  bool operator==(const TransitionProperty&) const = default;

  Atom name = {};                           // Empty for `all`.
  std::optional<PropertyId> property = {};  // Absent for a name that is no property's.
};

}  // namespace bulkhead::css
