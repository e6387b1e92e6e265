// The kinds of value in style/effect_values.h, and the shorthands that are made of them.
#pragma once

#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/style/effect_values.h"

namespace bulkhead {

// clang-format off
constexpr std::string_view NamesOf(BlendMode) {
  return "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference "
         "exclusion hue saturation color luminosity plus-lighter";
}
constexpr std::string_view NamesOf(FillMode) { return "none forwards backwards both auto"; }
constexpr std::string_view NamesOf(PlaybackDirection) { return "normal reverse alternate alternate-reverse"; }

namespace css {

constexpr std::string_view NamesOf(TransformStyle) { return "flat preserve-3d"; }
constexpr std::string_view NamesOf(BackfaceVisibility) { return "visible hidden"; }
constexpr std::string_view NamesOf(Resize) { return "none both horizontal vertical block inline"; }
constexpr std::string_view NamesOf(Isolation) { return "auto isolate"; }
constexpr std::string_view NamesOf(ImageRendering) {
  return "auto smooth|optimizequality crisp-edges|-webkit-optimize-contrast pixelated|optimizespeed";
}
constexpr std::string_view NamesOf(MaskMode) { return "match-source alpha luminance"; }
constexpr std::string_view NamesOf(MaskComposite) {
  return "add|source-over subtract|source-out intersect|source-in|destination-in exclude|xor";
}
constexpr std::string_view NamesOf(BorderImageTiling) { return "stretch repeat round space"; }
constexpr std::string_view NamesOf(TransitionBehavior) { return "normal allow-discrete"; }
constexpr std::string_view NamesOf(AnimationPlayState) { return "running paused"; }
// clang-format on

class Expansion;

namespace grammar {

// transform_grammar.cc
extern const Grammar<TransformSteps> kTransform;
extern const Grammar<TransformSteps> kTranslate;
extern const Grammar<TransformSteps> kRotate;
extern const Grammar<TransformSteps> kScale;
extern const Grammar<TransformOrigin> kTransformOrigin;
extern const Grammar<std::optional<float>> kPerspective;

// effect_grammar.cc
extern const Grammar<SharedList<FilterFunction>> kFilter;
extern const Grammar<SharedList<ClipShape>> kClipPath;
extern const Grammar<SharedList<Atom>> kWillChange;
extern const Grammar<std::optional<StyleColor>> kColorOrAuto;
extern const Grammar<float> kStrokeWidth;

// border_image_grammar.cc
extern const Grammar<SharedList<StyleImage>> kBorderImageSource;
extern const Grammar<SharedList<BorderImageSide>> kBorderImageSlice;
extern const Grammar<SharedList<BorderImageSide>> kBorderImageWidth;
extern const Grammar<SharedList<BorderImageSide>> kBorderImageOutset;
extern const Grammar<std::array<BorderImageTiling, 2>> kBorderImageRepeat;

// animation_grammar.cc. Times are in milliseconds.
extern const Grammar<Easing> kEasing;
extern const Grammar<double> kDuration;
extern const Grammar<double> kDelay;
extern const Grammar<double> kIterationCount;
extern const Grammar<Atom> kAnimationName;  // Empty for `none`.
extern const Grammar<TransitionProperty> kTransitionProperty;

}  // namespace grammar

// `transform` as getComputedStyle() reports it: one matrix, for a border box of that size.
std::string SerializeTransform(const TransformSteps& steps, SizeF box);

bool ExpandBorderImage(TokenStream& stream, Expansion& expansion);
std::string JoinBorderImage(std::span<const std::string> values);

bool ExpandTransition(TokenStream& stream, Expansion& expansion);
bool ExpandAnimation(TokenStream& stream, Expansion& expansion);
std::string JoinTransition(std::span<const std::string> values);
std::string JoinAnimation(std::span<const std::string> values);

}  // namespace css
}  // namespace bulkhead
