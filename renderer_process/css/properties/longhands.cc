// One row for each longhand: its grammar, its member of ComputedStyle, its name, and what a change makes stale.
// The member gives the initial value, and says by the struct that it is in whether the property inherits.
#include <tuple>

#include "renderer_process/css/fonts/font_setting_grammar.h"
#include "renderer_process/css/properties/effect_grammar.h"
#include "renderer_process/css/properties/font_size.h"
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/properties/property.h"
#include "renderer_process/css/properties/svg_grammar.h"
#include "renderer_process/css/style/interpolation.h"

namespace bulkhead::css {
namespace grammar {
namespace {

using S = ComputedStyle;
constexpr Stage kNothing = Stage::kNone;
constexpr Stage kPaint = Stage::kPaint;
constexpr Stage kLayout = Stage::kLayout;
constexpr Stage kBoxTree = Stage::kBoxTree;

template <typename T, typename Owner>
constexpr bool IsInheritedMember(T Owner::*) {
  return std::is_same_v<Owner, InheritedStyle>;
}

template <auto... kPath>
constexpr decltype(Longhand::mix) MixerOf() {
  if constexpr (requires(const S& style, const Mixing& how) { Mix((style.*....*kPath), (style.*....*kPath), how); }) {
    return [](const S& from, const S& to, const Mixing& how, S& style) {
      auto value = Mix((from.*....*kPath), (to.*....*kPath), how);
      if (!value) return false;
      (style.*....*kPath) = *std::move(value);
      return true;
    };
  }
  return nullptr;
}

// `kPath` leads from a style to the value: a member, and perhaps a member of that.
template <const auto& kGrammar, auto... kPath>
constexpr Longhand Row(std::string_view name, Stage invalidates) {
  return {.name = name,
          .invalidates = invalidates,
          .inherits = (IsInheritedMember(kPath) || ...),
          .consume =
              [](TokenStream& stream, ValueContext& context, S* style) {
                auto value = kGrammar.Consume(stream, context);
                if (!value) return false;
                if (style) ((*style).*....*kPath) = *std::move(value);
                return true;
              },
          .copy = [](const S& from, S& to) { (to.*....*kPath) = (from.*....*kPath); },
          .equal = [](const S& a, const S& b) { return (a.*....*kPath) == (b.*....*kPath); },
          .serialize = [](const S& style) { return kGrammar.serialize((style.*....*kPath), style); },
          .mix = MixerOf<kPath...>()};
}

// A property that takes any value of its member's enum.
template <auto kMember>
constexpr Longhand KeywordRow(std::string_view name, Stage invalidates) {
  return Row<kKeyword<std::remove_cvref_t<decltype(std::declval<S>().*kMember)>>, kMember>(name, invalidates);
}

// A background property has a value for each layer, whose initial one is in BackgroundLayer.
template <auto... kPath>
auto InitialLayerValue() {
  return (BackgroundLayer{}.*....*kPath);
}
template <const auto& kItem, auto kMember, auto... kLayerPath>
constexpr Longhand LayerRow(std::string_view name) {
  Longhand row = Row<kCommaList<kItem, InitialLayerValue<kLayerPath...>>, kMember>(name, kPaint);
  if (!name.starts_with("background")) return row;
  // As in Chromium, the computed list has as many values as there are layers.
  row.serialize = [](const S& style) {
    std::string text;
    for (size_t index = 0; index < style.BackgroundLayerCount(); ++index)
      AppendPart(text, kItem.serialize((style.*kMember).CyclicAt(index, InitialLayerValue<kLayerPath...>()), style),
                 ", ");
    return text;
  };
  return row;
}

// A list whose items start as `kInitial`.
template <const auto& kItem, auto kMember, auto kInitial>
constexpr Longhand ListRow(std::string_view name, Stage invalidates) {
  return Row<kCommaList<kItem, [] { return kInitial; }>, kMember>(name, invalidates);
}
template <typename T>
T DefaultValue() {
  return {};
}

constexpr auto& kBorderStyle = kKeyword<BorderStyle, BorderStyle::kAuto>;
constexpr auto& kBreakInside =
    kKeyword<BreakRule, BreakRule::kColumn, BreakRule::kPage, BreakRule::kLeft, BreakRule::kRight>;

// `text-wrap-mode` is one half of `white-space`, which is stored whole.
void SetWrapsLines(S& style, bool wraps) {
  if (wraps == style.WrapsLines()) return;
  if (style.CollapsesSpaces()) {
    style.white_space = wraps ? WhiteSpace::kNormal : WhiteSpace::kNowrap;
  } else {
    style.white_space = wraps ? WhiteSpace::kPreWrap : WhiteSpace::kPre;
  }
}

constexpr Longhand kTextWrapMode = {
    .name = "text-wrap-mode",
    .invalidates = kLayout,
    .inherits = true,
    .consume =
        [](TokenStream& stream, ValueContext&, S* style) {
          const std::optional<size_t> mode = ConsumeOneOf(stream, "wrap nowrap");
          if (mode && style) SetWrapsLines(*style, mode == 0);
          return mode.has_value();
        },
    .copy = [](const S& from, S& to) { SetWrapsLines(to, from.WrapsLines()); },
    .equal = [](const S& a, const S& b) { return a.WrapsLines() == b.WrapsLines(); },
    .serialize = [](const S& style) -> std::string { return style.WrapsLines() ? "wrap" : "nowrap"; }};

constexpr Longhand kTextAlignLast = {
    .name = "text-align-last",
    .invalidates = kLayout,
    .inherits = true,
    .consume =
        [](TokenStream& stream, ValueContext& context, S* style) {
          const bool is_auto = stream.TakeIdent("auto");
          const std::optional<TextAlign> align =
              is_auto ? TextAlign::kStart : kKeyword<TextAlign>.parse(stream, context);
          if (align && style)
            std::tie(style->has_text_align_last, style->text_align_last) = std::pair(!is_auto, *align);
          return align.has_value();
        },
    .copy =
        [](const S& from, S& to) {
          to.has_text_align_last = from.has_text_align_last;
          to.text_align_last = from.text_align_last;
        },
    .equal =
        [](const S& a, const S& b) {
          return a.has_text_align_last == b.has_text_align_last && a.text_align_last == b.text_align_last;
        },
    .serialize =
        [](const S& style) { return std::string(style.has_text_align_last ? NameOf(style.text_align_last) : "auto"); }};

constexpr Longhand kLonghands[] = {
    // Logical properties need the first two; lengths the font and the line height; other colours this one.
    KeywordRow<&S::writing_mode>("writing-mode", kBoxTree),
    KeywordRow<&S::direction>("direction", kLayout),
    Row<kFontFamily, &S::font_family>("font-family", kLayout),
    {.name = "font-size",
     .invalidates = kLayout,
     .inherits = true,
     .consume = ConsumeFontSize,
     .copy = CopyFontSize,
     .equal = [](const S& a, const S& b) { return a.font_size == b.font_size; },
     .serialize = [](const S& style) { return SerializePx(style.font_size); },
     .mix = MixerOf<&S::font_size>()},
    Row<kZoom, &S::zoom>("zoom", kBoxTree),
    Row<kFontSizeAdjust, &S::font_size_adjust>("font-size-adjust", kLayout),
    Row<kFontWeight, &S::font_weight>("font-weight", kLayout),
    Row<kFontStretch, &S::font_stretch>("font-stretch", kLayout),
    Row<kFontStyle, &S::font_style>("font-style", kLayout),
    KeywordRow<&S::font_variant_caps>("font-variant-caps", kLayout),
    KeywordRow<&S::text_orientation>("text-orientation", kLayout),
    KeywordRow<&S::font_kerning>("font-kerning", kLayout),
    Row<kFontFeatures, &S::font_features>("font-feature-settings", kLayout),
    Row<kFontVariations, &S::font_variations>("font-variation-settings", kLayout),
    Row<kNumericVariants, &S::font_variant_numeric>("font-variant-numeric", kLayout),
    Row<kLigatureVariants, &S::font_variant_ligatures>("font-variant-ligatures", kLayout),
    Row<kLineHeight, &S::line_height>("line-height", kLayout),
    Row<kColorSchemes, &S::color_scheme>("color-scheme", kPaint),
    Row<kForegroundColor, &S::color>("color", kPaint),

    Row<kDisplay, &S::display>("display", kBoxTree),
    KeywordRow<&S::position>("position", kBoxTree),
    KeywordRow<&S::floating>("float", kBoxTree),
    KeywordRow<&S::clear>("clear", kLayout),
    KeywordRow<&S::box_sizing>("box-sizing", kLayout),
    KeywordRow<&S::overflow_x>("overflow-x", kLayout),
    KeywordRow<&S::overflow_y>("overflow-y", kLayout),
    KeywordRow<&S::overscroll_behavior_x>("overscroll-behavior-x", kNothing),
    KeywordRow<&S::overscroll_behavior_y>("overscroll-behavior-y", kNothing),
    KeywordRow<&S::scrollbar_width>("scrollbar-width", kLayout),
    Row<kScrollbarGutter, &S::scrollbar_gutter>("scrollbar-gutter", kLayout),
    // It also puts aside a ::-webkit-scrollbar, which has a width of its own.
    Row<kScrollbarColor, &S::scrollbar_color>("scrollbar-color", kLayout),
    KeywordRow<&S::field_sizing>("field-sizing", kLayout),
    KeywordRow<&S::box_decoration_break>("box-decoration-break", kLayout),
    KeywordRow<&S::print_color_adjust>("print-color-adjust", kPaint),
    KeywordRow<&S::visibility>("visibility", kPaint),
    KeywordRow<&S::appearance>("appearance", kLayout),
    KeywordRow<&S::pointer_events>("pointer-events", kNothing),
    KeywordRow<&S::cursor>("cursor", kNothing),
    KeywordRow<&S::touch_action>("touch-action", kNothing),
    KeywordRow<&S::user_select>("user-select", kNothing),
    Row<kIntegerOrAuto, &S::z_index>("z-index", kPaint),
    Row<kAlpha, &S::opacity>("opacity", kPaint),
    Row<kClip, &S::clip>("clip", kPaint),
    Row<kTransform, &S::transform>("transform", kLayout),
    Row<kTranslate, &S::translate>("translate", kLayout),
    Row<kRotate, &S::rotate>("rotate", kLayout),
    Row<kScale, &S::scale>("scale", kLayout),
    Row<kTransformOrigin, &S::transform_origin>("transform-origin", kLayout),
    KeywordRow<&S::transform_style>("transform-style", kPaint),
    Row<kPerspective, &S::perspective>("perspective", kPaint),
    Row<kPosition, &S::perspective_origin>("perspective-origin", kPaint),
    KeywordRow<&S::backface_visibility>("backface-visibility", kPaint),
    Row<kWillChange, &S::will_change>("will-change", kPaint),
    KeywordRow<&S::isolation>("isolation", kPaint),
    KeywordRow<&S::mix_blend_mode>("mix-blend-mode", kPaint),
    Row<kFilter, &S::filter>("filter", kPaint),
    Row<kFilter, &S::backdrop_filter>("backdrop-filter", kPaint),
    Row<kClipPath, &S::clip_path>("clip-path", kPaint),
    KeywordRow<&S::image_rendering>("image-rendering", kPaint),
    KeywordRow<&S::object_fit>("object-fit", kPaint),
    Row<kPosition, &S::object_position>("object-position", kPaint),

    Row<kSvgPaint, &S::fill>("fill", kPaint),
    Row<kAlpha, &S::fill_opacity>("fill-opacity", kPaint),
    KeywordRow<&S::fill_rule>("fill-rule", kPaint),
    KeywordRow<&S::clip_rule>("clip-rule", kPaint),
    Row<kSvgPaint, &S::stroke>("stroke", kPaint),
    Row<kAlpha, &S::stroke_opacity>("stroke-opacity", kPaint),
    Row<kSvgStrokeWidth, &S::stroke_width>("stroke-width", kPaint),
    KeywordRow<&S::stroke_linecap>("stroke-linecap", kPaint),
    KeywordRow<&S::stroke_linejoin>("stroke-linejoin", kPaint),
    Row<kFlexFactor, &S::stroke_miterlimit>("stroke-miterlimit", kPaint),
    Row<kDashArray, &S::stroke_dasharray>("stroke-dasharray", kPaint),
    Row<kDashOffset, &S::stroke_dashoffset>("stroke-dashoffset", kPaint),
    Row<kPaintOrder, &S::paint_order>("paint-order", kPaint),
    Row<kSvgReference, &S::marker_start>("marker-start", kPaint),
    Row<kSvgReference, &S::marker_mid>("marker-mid", kPaint),
    Row<kSvgReference, &S::marker_end>("marker-end", kPaint),
    KeywordRow<&S::text_anchor>("text-anchor", kPaint),
    KeywordRow<&S::dominant_baseline>("dominant-baseline", kPaint),
    Row<kColor, &S::stop_color>("stop-color", kPaint),
    Row<kAlpha, &S::stop_opacity>("stop-opacity", kPaint),
    Row<kColor, &S::flood_color>("flood-color", kPaint),
    Row<kAlpha, &S::flood_opacity>("flood-opacity", kPaint),
    KeywordRow<&S::vector_effect>("vector-effect", kPaint),
    KeywordRow<&S::transform_box>("transform-box", kPaint),

    Row<kSize, &S::width>("width", kLayout),
    Row<kSize, &S::height>("height", kLayout),
    Row<kSize, &S::min_width>("min-width", kLayout),
    Row<kSize, &S::min_height>("min-height", kLayout),
    Row<kMaxSize, &S::max_width>("max-width", kLayout),
    Row<kMaxSize, &S::max_height>("max-height", kLayout),
    Row<kAspectRatio, &S::aspect_ratio>("aspect-ratio", kLayout),
    Row<kLengthPercentageOrAuto, &S::inset, &Sides<Length>::top>("top", kLayout),
    Row<kLengthPercentageOrAuto, &S::inset, &Sides<Length>::right>("right", kLayout),
    Row<kLengthPercentageOrAuto, &S::inset, &Sides<Length>::bottom>("bottom", kLayout),
    Row<kLengthPercentageOrAuto, &S::inset, &Sides<Length>::left>("left", kLayout),
    Row<kLengthPercentageOrAuto, &S::margin, &Sides<Length>::top>("margin-top", kLayout),
    Row<kLengthPercentageOrAuto, &S::margin, &Sides<Length>::right>("margin-right", kLayout),
    Row<kLengthPercentageOrAuto, &S::margin, &Sides<Length>::bottom>("margin-bottom", kLayout),
    Row<kLengthPercentageOrAuto, &S::margin, &Sides<Length>::left>("margin-left", kLayout),
    Row<kPadding, &S::padding, &Sides<Length>::top>("padding-top", kLayout),
    Row<kPadding, &S::padding, &Sides<Length>::right>("padding-right", kLayout),
    Row<kPadding, &S::padding, &Sides<Length>::bottom>("padding-bottom", kLayout),
    Row<kPadding, &S::padding, &Sides<Length>::left>("padding-left", kLayout),

    Row<kLineWidth, &S::border_width, &Sides<float>::top>("border-top-width", kLayout),
    Row<kLineWidth, &S::border_width, &Sides<float>::right>("border-right-width", kLayout),
    Row<kLineWidth, &S::border_width, &Sides<float>::bottom>("border-bottom-width", kLayout),
    Row<kLineWidth, &S::border_width, &Sides<float>::left>("border-left-width", kLayout),
    // Layout settles the conflicts between collapsed borders, so it needs their styles and colours.
    Row<kBorderStyle, &S::border_style, &Sides<BorderStyle>::top>("border-top-style", kLayout),
    Row<kBorderStyle, &S::border_style, &Sides<BorderStyle>::right>("border-right-style", kLayout),
    Row<kBorderStyle, &S::border_style, &Sides<BorderStyle>::bottom>("border-bottom-style", kLayout),
    Row<kBorderStyle, &S::border_style, &Sides<BorderStyle>::left>("border-left-style", kLayout),
    Row<kColor, &S::border_color, &Sides<StyleColor>::top>("border-top-color", kLayout),
    Row<kColor, &S::border_color, &Sides<StyleColor>::right>("border-right-color", kLayout),
    Row<kColor, &S::border_color, &Sides<StyleColor>::bottom>("border-bottom-color", kLayout),
    Row<kColor, &S::border_color, &Sides<StyleColor>::left>("border-left-color", kLayout),
    Row<kCornerRadius, &S::border_radius, &Corners<LengthPair>::top_left>("border-top-left-radius", kPaint),
    Row<kCornerRadius, &S::border_radius, &Corners<LengthPair>::top_right>("border-top-right-radius", kPaint),
    Row<kCornerRadius, &S::border_radius, &Corners<LengthPair>::bottom_right>("border-bottom-right-radius", kPaint),
    Row<kCornerRadius, &S::border_radius, &Corners<LengthPair>::bottom_left>("border-bottom-left-radius", kPaint),
    Row<kLineWidth, &S::outline_width>("outline-width", kPaint),
    Row<kKeyword<BorderStyle, BorderStyle::kHidden>, &S::outline_style>("outline-style", kPaint),
    Row<kColor, &S::outline_color>("outline-color", kPaint),
    Row<kLength, &S::outline_offset>("outline-offset", kPaint),
    Row<kBoxShadow, &S::box_shadow>("box-shadow", kPaint),

    Row<kColor, &S::background_color>("background-color", kPaint),
    LayerRow<kImageOrNone, &S::background_image, &BackgroundLayer::image>("background-image"),
    LayerRow<kPositionX, &S::background_position_x, &BackgroundLayer::position, &LengthPair::x>(
        "background-position-x"),
    LayerRow<kPositionY, &S::background_position_y, &BackgroundLayer::position, &LengthPair::y>(
        "background-position-y"),
    LayerRow<kBackgroundSize, &S::background_size, &BackgroundLayer::size>("background-size"),
    LayerRow<kBackgroundRepeat, &S::background_repeat, &BackgroundLayer::repeat>("background-repeat"),
    LayerRow<kKeyword<BackgroundAttachment>, &S::background_attachment, &BackgroundLayer::attachment>(
        "background-attachment"),
    LayerRow<kKeyword<BackgroundBox, BackgroundBox::kText>, &S::background_origin, &BackgroundLayer::origin>(
        "background-origin"),
    LayerRow<kKeyword<BackgroundBox>, &S::background_clip, &BackgroundLayer::clip>("background-clip"),

    ListRow<kKeyword<BlendMode>, &S::background_blend_mode, BlendMode::kNormal>("background-blend-mode", kPaint),

    LayerRow<kImageOrNone, &S::mask_image, &BackgroundLayer::image>("mask-image"),
    LayerRow<kPositionX, &S::mask_position_x, &BackgroundLayer::position, &LengthPair::x>("-webkit-mask-position-x"),
    LayerRow<kPositionY, &S::mask_position_y, &BackgroundLayer::position, &LengthPair::y>("-webkit-mask-position-y"),
    LayerRow<kBackgroundSize, &S::mask_size, &BackgroundLayer::size>("mask-size"),
    LayerRow<kBackgroundRepeat, &S::mask_repeat, &BackgroundLayer::repeat>("mask-repeat"),
    LayerRow<kKeyword<BackgroundBox, BackgroundBox::kText>, &S::mask_origin, &BackgroundLayer::clip>("mask-origin"),
    LayerRow<kKeyword<BackgroundBox, BackgroundBox::kText>, &S::mask_clip, &BackgroundLayer::clip>("mask-clip"),
    ListRow<kKeyword<MaskMode>, &S::mask_mode, MaskMode::kMatchSource>("mask-mode", kPaint),
    ListRow<kKeyword<MaskComposite>, &S::mask_composite, MaskComposite::kAdd>("mask-composite", kPaint),

    Row<kBorderImageSource, &S::border_image_source>("border-image-source", kPaint),
    Row<kBorderImageSlice, &S::border_image_slice>("border-image-slice", kPaint),
    Row<kBorderImageWidth, &S::border_image_width>("border-image-width", kPaint),
    Row<kBorderImageOutset, &S::border_image_outset>("border-image-outset", kLayout),
    Row<kBorderImageRepeat, &S::border_image_repeat>("border-image-repeat", kPaint),

    Row<kCommaList<kTransitionProperty, DefaultValue<TransitionProperty>>, &S::transition_property>(
        "transition-property", kNothing),
    ListRow<kDuration, &S::transition_duration, 0.0>("transition-duration", kNothing),
    ListRow<kDelay, &S::transition_delay, 0.0>("transition-delay", kNothing),
    Row<kCommaList<kEasing, Easing::Ease>, &S::transition_easing>("transition-timing-function", kNothing),
    ListRow<kKeyword<TransitionBehavior>, &S::transition_behavior, TransitionBehavior::kNormal>("transition-behavior",
                                                                                                kNothing),
    Row<kCommaList<kAnimationName, DefaultValue<Atom>>, &S::animation_name>("animation-name", kNothing),
    ListRow<kDuration, &S::animation_duration, 0.0>("animation-duration", kNothing),
    ListRow<kDelay, &S::animation_delay, 0.0>("animation-delay", kNothing),
    ListRow<kIterationCount, &S::animation_iterations, 1.0>("animation-iteration-count", kNothing),
    Row<kCommaList<kEasing, Easing::Ease>, &S::animation_easing>("animation-timing-function", kNothing),
    ListRow<kKeyword<PlaybackDirection>, &S::animation_direction, PlaybackDirection::kNormal>("animation-direction",
                                                                                              kNothing),
    ListRow<kKeyword<FillMode, FillMode::kAuto>, &S::animation_fill_mode, FillMode::kNone>("animation-fill-mode",
                                                                                           kNothing),
    ListRow<kKeyword<AnimationPlayState>, &S::animation_play_state, AnimationPlayState::kRunning>(
        "animation-play-state", kNothing),

    KeywordRow<&S::resize>("resize", kPaint),
    Row<kColorOrAuto, &S::accent_color>("accent-color", kPaint),
    Row<kColorOrAuto, &S::caret_color>("caret-color", kPaint),
    Row<kStrokeWidth, &S::text_stroke_width>("-webkit-text-stroke-width", kPaint),
    Row<kColor, &S::text_stroke_color>("-webkit-text-stroke-color", kPaint),
    Row<kColor, &S::text_fill_color>("-webkit-text-fill-color", kPaint),
    Row<kTextAlign, &S::text_align>("text-align", kLayout),
    Row<kLengthPercentage, &S::text_indent>("text-indent", kLayout),
    KeywordRow<&S::text_transform>("text-transform", kLayout),
    KeywordRow<&S::text_overflow>("text-overflow", kLayout),
    KeywordRow<&S::white_space>("white-space", kBoxTree),
    kTextWrapMode,
    KeywordRow<&S::text_wrap_style>("text-wrap-style", kLayout),
    kTextAlignLast,
    KeywordRow<&S::word_break>("word-break", kLayout),
    KeywordRow<&S::overflow_wrap>("overflow-wrap", kLayout),
    KeywordRow<&S::hyphens>("hyphens", kLayout),
    KeywordRow<&S::unicode_bidi>("unicode-bidi", kLayout),
    Row<kSpacing, &S::letter_spacing>("letter-spacing", kLayout),
    Row<kSpacing, &S::word_spacing>("word-spacing", kLayout),
    Row<kTabSize, &S::tab_size>("tab-size", kLayout),
    Row<kVerticalAlign, &S::vertical_align>("vertical-align", kLayout),
    Row<kTextShadow, &S::text_shadow>("text-shadow", kPaint),
    Row<kTextDecorationLine, &S::text_decoration_line>("text-decoration-line", kPaint),
    Row<kLengthPercentageOrAuto, &S::text_decoration_thickness>("text-decoration-thickness", kPaint),
    KeywordRow<&S::text_decoration_style>("text-decoration-style", kPaint),
    KeywordRow<&S::text_decoration_skip_ink>("text-decoration-skip-ink", kPaint),
    Row<kColor, &S::text_decoration_color>("text-decoration-color", kPaint),
    Row<kLengthPercentageOrAuto, &S::text_underline_offset>("text-underline-offset", kPaint),

    Row<kContent, &S::content>("content", kBoxTree),
    Row<kQuotes, &S::quotes>("quotes", kBoxTree),
    Row<kCountersFromZero, &S::counter_reset>("counter-reset", kBoxTree),
    Row<kCountersByOne, &S::counter_increment>("counter-increment", kBoxTree),
    Row<kCountersFromZero, &S::counter_set>("counter-set", kBoxTree),
    Row<kListStyleType, &S::list_style_type>("list-style-type", kBoxTree),
    KeywordRow<&S::list_style_position>("list-style-position", kBoxTree),
    Row<kUrlOrNone, &S::list_style_image>("list-style-image", kBoxTree),

    KeywordRow<&S::table_layout>("table-layout", kLayout),
    KeywordRow<&S::border_collapse>("border-collapse", kLayout),
    Row<kBorderSpacing, &S::border_spacing>("border-spacing", kLayout),
    KeywordRow<&S::caption_side>("caption-side", kLayout),
    KeywordRow<&S::empty_cells>("empty-cells", kPaint),

    KeywordRow<&S::flex_direction>("flex-direction", kLayout),
    KeywordRow<&S::flex_wrap>("flex-wrap", kLayout),
    Row<kFlexFactor, &S::flex_grow>("flex-grow", kLayout),
    Row<kFlexFactor, &S::flex_shrink>("flex-shrink", kLayout),
    Row<kFlexBasis, &S::flex_basis>("flex-basis", kLayout),
    Row<kInteger, &S::order>("order", kLayout),
    Row<kJustifyContent, &S::justify_content>("justify-content", kLayout),
    Row<kAlignContent, &S::align_content>("align-content", kLayout),
    Row<kAlignItems, &S::align_items>("align-items", kLayout),
    Row<kAlignSelf, &S::align_self>("align-self", kLayout),
    Row<kGap, &S::row_gap>("row-gap", kLayout),
    Row<kGap, &S::column_gap>("column-gap", kLayout),
    Row<kJustifyItems, &S::justify_items>("justify-items", kLayout),
    Row<kJustifySelf, &S::justify_self>("justify-self", kLayout),

    Row<kTrackList, &S::grid_template_rows>("grid-template-rows", kLayout),
    Row<kTrackList, &S::grid_template_columns>("grid-template-columns", kLayout),
    Row<kGridAreas, &S::grid_template_areas>("grid-template-areas", kLayout),
    Row<kGridAutoFlow, &S::grid_auto_flow>("grid-auto-flow", kLayout),
    Row<kTrackSizes, &S::grid_auto_rows>("grid-auto-rows", kLayout),
    Row<kTrackSizes, &S::grid_auto_columns>("grid-auto-columns", kLayout),
    Row<kGridLine, &S::grid_area, &Sides<GridLine>::top>("grid-row-start", kLayout),
    Row<kGridLine, &S::grid_area, &Sides<GridLine>::bottom>("grid-row-end", kLayout),
    Row<kGridLine, &S::grid_area, &Sides<GridLine>::left>("grid-column-start", kLayout),
    Row<kGridLine, &S::grid_area, &Sides<GridLine>::right>("grid-column-end", kLayout),

    Row<kPixelsOrAuto, &S::column_width>("column-width", kLayout),
    Row<kColumnCount, &S::column_count>("column-count", kLayout),
    KeywordRow<&S::column_span>("column-span", kLayout),
    KeywordRow<&S::column_fill>("column-fill", kLayout),
    Row<kLineWidth, &S::column_rule_width>("column-rule-width", kLayout),
    Row<kBorderStyle, &S::column_rule_style>("column-rule-style", kLayout),
    Row<kColor, &S::column_rule_color>("column-rule-color", kPaint),
    KeywordRow<&S::break_before>("break-before", kLayout),
    KeywordRow<&S::break_after>("break-after", kLayout),
    Row<kBreakInside, &S::break_inside>("break-inside", kLayout),

    KeywordRow<&S::box_orient>("-webkit-box-orient", kBoxTree),
    Row<kLineClamp, &S::line_clamp>("-webkit-line-clamp", kBoxTree),
    Row<kContainment, &S::contain>("contain", kLayout),
    KeywordRow<&S::content_visibility>("content-visibility", kBoxTree),
    KeywordRow<&S::container_type>("container-type", kBoxTree),
    Row<kContainerNames, &S::container_name>("container-name", kNothing),
    Row<kContainIntrinsicSize, &S::contain_intrinsic_width>("contain-intrinsic-width", kLayout),
    Row<kContainIntrinsicSize, &S::contain_intrinsic_height>("contain-intrinsic-height", kLayout),
    Row<kLength, &S::scroll_margin, &Sides<float>::top>("scroll-margin-top", kNothing),
    Row<kLength, &S::scroll_margin, &Sides<float>::right>("scroll-margin-right", kNothing),
    Row<kLength, &S::scroll_margin, &Sides<float>::bottom>("scroll-margin-bottom", kNothing),
    Row<kLength, &S::scroll_margin, &Sides<float>::left>("scroll-margin-left", kNothing),
    Row<kLengthPercentageOrAuto, &S::scroll_padding, &Sides<Length>::top>("scroll-padding-top", kNothing),
    Row<kLengthPercentageOrAuto, &S::scroll_padding, &Sides<Length>::right>("scroll-padding-right", kNothing),
    Row<kLengthPercentageOrAuto, &S::scroll_padding, &Sides<Length>::bottom>("scroll-padding-bottom", kNothing),
    Row<kLengthPercentageOrAuto, &S::scroll_padding, &Sides<Length>::left>("scroll-padding-left", kNothing),

};
static_assert(kLonghands[static_cast<size_t>(kDirectionProperty)].name == "direction");
static_assert(kLonghands[static_cast<size_t>(kFontSizeProperty)].name == "font-size");
static_assert(kLonghands[static_cast<size_t>(kFontSizeProperty) + 1].name == "zoom");

// https://drafts.csswg.org/css-logical-1/
using L = LogicalRow::Part;
constexpr LogicalRow kLogicalRows[] = {
    {"margin-block-start", "margin-top", L::kBlockStart},
    {"margin-block-end", "margin-top", L::kBlockEnd},
    {"margin-inline-start", "margin-top", L::kInlineStart},
    {"margin-inline-end", "margin-top", L::kInlineEnd},
    {"padding-block-start", "padding-top", L::kBlockStart},
    {"padding-block-end", "padding-top", L::kBlockEnd},
    {"padding-inline-start", "padding-top", L::kInlineStart},
    {"padding-inline-end", "padding-top", L::kInlineEnd},
    {"inset-block-start", "top", L::kBlockStart},
    {"inset-block-end", "top", L::kBlockEnd},
    {"inset-inline-start", "top", L::kInlineStart},
    {"inset-inline-end", "top", L::kInlineEnd},
    {"border-block-start-width", "border-top-width", L::kBlockStart},
    {"border-block-end-width", "border-top-width", L::kBlockEnd},
    {"border-inline-start-width", "border-top-width", L::kInlineStart},
    {"border-inline-end-width", "border-top-width", L::kInlineEnd},
    {"border-block-start-style", "border-top-style", L::kBlockStart},
    {"border-block-end-style", "border-top-style", L::kBlockEnd},
    {"border-inline-start-style", "border-top-style", L::kInlineStart},
    {"border-inline-end-style", "border-top-style", L::kInlineEnd},
    {"border-block-start-color", "border-top-color", L::kBlockStart},
    {"border-block-end-color", "border-top-color", L::kBlockEnd},
    {"border-inline-start-color", "border-top-color", L::kInlineStart},
    {"border-inline-end-color", "border-top-color", L::kInlineEnd},
    {"border-start-start-radius", "border-top-left-radius", L::kStartStart},
    {"border-start-end-radius", "border-top-left-radius", L::kStartEnd},
    {"border-end-start-radius", "border-top-left-radius", L::kEndStart},
    {"border-end-end-radius", "border-top-left-radius", L::kEndEnd},
    {"scroll-margin-block-start", "scroll-margin-top", L::kBlockStart},
    {"scroll-margin-block-end", "scroll-margin-top", L::kBlockEnd},
    {"scroll-margin-inline-start", "scroll-margin-top", L::kInlineStart},
    {"scroll-margin-inline-end", "scroll-margin-top", L::kInlineEnd},
    {"scroll-padding-block-start", "scroll-padding-top", L::kBlockStart},
    {"scroll-padding-block-end", "scroll-padding-top", L::kBlockEnd},
    {"scroll-padding-inline-start", "scroll-padding-top", L::kInlineStart},
    {"scroll-padding-inline-end", "scroll-padding-top", L::kInlineEnd},
    {"overflow-inline", "overflow-x", L::kInlineSize},
    {"overflow-block", "overflow-x", L::kBlockSize},
    {"contain-intrinsic-inline-size", "contain-intrinsic-width", L::kInlineSize},
    {"contain-intrinsic-block-size", "contain-intrinsic-width", L::kBlockSize},
    {"inline-size", "width", L::kInlineSize},
    {"block-size", "width", L::kBlockSize},
    {"min-inline-size", "min-width", L::kInlineSize},
    {"min-block-size", "min-width", L::kBlockSize},
    {"max-inline-size", "max-width", L::kInlineSize},
    {"max-block-size", "max-width", L::kBlockSize},
};

}  // namespace
}  // namespace grammar

std::span<const Longhand> Longhands() { return grammar::kLonghands; }
std::span<const LogicalRow> LogicalRows() { return grammar::kLogicalRows; }

}  // namespace bulkhead::css
