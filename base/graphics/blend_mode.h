#pragma once

#include <cstdint>

namespace bulkhead {

// How a source is combined with what lies under it: the blend modes, and then the Porter-Duff operators, of which
// kNormal is source-over. https://drafts.fxtf.org/compositing-1/
enum class BlendMode : uint8_t {
  kNormal,
  kMultiply,
  kScreen,
  kOverlay,
  kDarken,
  kLighten,
  kColorDodge,
  kColorBurn,
  kHardLight,
  kSoftLight,
  kDifference,
  kExclusion,
  kHue,
  kSaturation,
  kColor,
  kLuminosity,
  kPlusLighter,
  kDestinationOver,
  kSourceAtop,
  kDestinationOut,
  kXor,
  // These also change what lies where the source is transparent.
  kClear,
  kCopy,
  kSourceIn,
  kDestinationIn,
  kSourceOut,
  kDestinationAtop,
};

inline bool IsUnbounded(BlendMode mode) { return mode >= BlendMode::kClear; }

}  // namespace bulkhead
