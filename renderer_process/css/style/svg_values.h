#pragma once

// The computed values of SVG's own properties. https://svgwg.org/svg2-draft/painting.html

#include <cstdint>
#include <string_view>

#include "renderer_process/css/style/values.h"

namespace bulkhead::css {

// `none`, a colour, or a paint server with one of those two to fall back on.
struct SvgPaint {
  bool operator==(const SvgPaint&) const = default;

  StyleColor color = {};
  bool has_color = false;
  Atom server = {};  // The address in url(), as it was written.
};

enum class WindingRule : uint8_t { kNonzero, kEvenodd };
enum class StrokeLinecap : uint8_t { kButt, kRound, kSquare };
enum class StrokeLinejoin : uint8_t { kMiter, kRound, kBevel };
enum class TextAnchor : uint8_t { kStart, kMiddle, kEnd };
enum class DominantBaseline : uint8_t { kAuto, kAlphabetic, kMiddle, kCentral, kHanging, kMathematical, kTop, kBottom };
enum class VectorEffect : uint8_t { kNone, kNonScalingStroke };
enum class TransformBox : uint8_t { kViewBox, kFillBox };
// Markers always come last.
enum class PaintOrder : uint8_t { kNormal, kStroke };

constexpr std::string_view NamesOf(WindingRule) { return "nonzero evenodd"; }
constexpr std::string_view NamesOf(StrokeLinecap) { return "butt round square"; }
constexpr std::string_view NamesOf(StrokeLinejoin) { return "miter round bevel"; }
constexpr std::string_view NamesOf(TextAnchor) { return "start middle end"; }
constexpr std::string_view NamesOf(DominantBaseline) {
  return "auto alphabetic middle central hanging mathematical text-before-edge|text-top "
         "text-after-edge|text-bottom|ideographic";
}
constexpr std::string_view NamesOf(VectorEffect) { return "none non-scaling-stroke"; }
constexpr std::string_view NamesOf(TransformBox) { return "view-box fill-box|content-box|border-box|stroke-box"; }

}  // namespace bulkhead::css
