#pragma once

#include <memory>
#include <optional>

#include "renderer_process/css/style/containment.h"
#include "renderer_process/css/style/custom_properties.h"
#include "renderer_process/css/style/effect_values.h"
#include "renderer_process/css/style/grid_values.h"
#include "renderer_process/css/style/svg_values.h"
#include "renderer_process/css/style/values.h"
#include "renderer_process/text/font_setting.h"

namespace bulkhead::text {
class Font;
struct WebFonts;
}  // namespace bulkhead::text

namespace bulkhead::css {

using FontSettings = SharedList<text::FontSetting>;

// What a child takes from its parent. Each member starts at its property's initial value.
struct InheritedStyle {
  bool operator==(const InheritedStyle&) const = default;

  Color color = {0, 0, 0, 255};
  Visibility visibility = Visibility::kVisible;
  PointerEvents pointer_events = PointerEvents::kAuto;
  Cursor cursor = Cursor::kAuto;
  UserSelect user_select = UserSelect::kAuto;
  Direction direction = Direction::kLtr;
  WritingMode writing_mode = WritingMode::kHorizontalTb;
  TextOrientation text_orientation = TextOrientation::kMixed;
  PrintColorAdjust print_color_adjust = PrintColorAdjust::kEconomy;
  bool shows_scrollbars = false;           // The frame has them at all.
  bool is_under_first_line = false;        // The element or an ancestor has a ::first-line rule.
  float effective_zoom = 1;                // Every length here has been multiplied by it.
  SharedList<StyleColor> scrollbar_color;  // Empty, or the thumb's and the track's.

  SharedList<FontFamily> font_family;  // Empty for the default font.
  float font_size = 16;
  // The size as a multiple of `medium`, or 0 once an absolute size is involved. `medium` is smaller in monospace.
  float font_size_in_mediums = 1;
  uint8_t font_size_keyword = 4;  // 1 (xx-small) to 8 (xxx-large) while the size is exactly a keyword's, else 0.
  float font_weight = 400;
  float font_stretch = 100;
  float font_size_adjust = 0;  // 0 for `none`.
  FontStyle font_style = FontStyle::kNormal;
  FontVariantCaps font_variant_caps = FontVariantCaps::kNormal;
  FontKerning font_kerning = FontKerning::kAuto;
  FontSettings font_features;
  FontSettings font_variations;
  FontSettings font_variant_numeric;
  FontSettings font_variant_ligatures;
  const text::WebFonts* web_fonts = nullptr;  // The document's, which outlive its styles.
  Atom language;                              // From the nearest lang attribute. It chooses among the CJK fonts.

  LineHeight line_height;
  TextAlign text_align = TextAlign::kStart;
  TextAlign text_align_last = TextAlign::kStart;
  bool has_text_align_last = false;  // Otherwise it is `auto`.
  TextWrapStyle text_wrap_style = TextWrapStyle::kAuto;
  TextTransform text_transform = TextTransform::kNone;
  WhiteSpace white_space = WhiteSpace::kNormal;
  WordBreak word_break = WordBreak::kNormal;
  OverflowWrap overflow_wrap = OverflowWrap::kNormal;
  Hyphens hyphens = Hyphens::kManual;
  SkipInk text_decoration_skip_ink = SkipInk::kAuto;
  Length text_indent;
  float letter_spacing = 0;
  float word_spacing = 0;
  TabSize tab_size;
  SharedList<Shadow> text_shadow;
  StyleColor text_fill_color = StyleColor::Current();
  StyleColor text_stroke_color = StyleColor::Current();
  float text_stroke_width = 0;
  std::optional<StyleColor> accent_color;  // Absent for `auto`.
  std::optional<StyleColor> caret_color;   // Likewise.
  ImageRendering image_rendering = ImageRendering::kAuto;
  Length text_underline_offset = Length::Auto();
  // This element's own decoration and those that propagate to it, outermost first.
  SharedList<AppliedTextDecoration> applied_text_decorations;

  ListStyleType list_style_type;
  ListStylePosition list_style_position = ListStylePosition::kOutside;
  RefPtr<ImageResource> list_style_image;
  Quotes quotes;

  BorderCollapse border_collapse = BorderCollapse::kSeparate;
  CaptionSide caption_side = CaptionSide::kTop;
  EmptyCells empty_cells = EmptyCells::kShow;
  BorderSpacing border_spacing;

  SvgPaint fill = {.color = {.color = {0, 0, 0, 255}}, .has_color = true};
  SvgPaint stroke;
  float fill_opacity = 1;
  float stroke_opacity = 1;
  float stroke_miterlimit = 4;
  WindingRule fill_rule = WindingRule::kNonzero;
  WindingRule clip_rule = WindingRule::kNonzero;
  StrokeLinecap stroke_linecap = StrokeLinecap::kButt;
  StrokeLinejoin stroke_linejoin = StrokeLinejoin::kMiter;
  PaintOrder paint_order = PaintOrder::kNormal;
  TextAnchor text_anchor = TextAnchor::kStart;
  DominantBaseline dominant_baseline = DominantBaseline::kAuto;
  Length stroke_width = Length::Px(1);
  Length stroke_dashoffset;
  SharedList<Length> stroke_dasharray;
  Atom marker_start;
  Atom marker_mid;
  Atom marker_end;

  CustomProperties custom_properties;
  // Those that the element has set, but whose @property rule keeps them from its children.
  SharedList<Atom> uninherited_custom_properties;
  SharedList<QueryContainer> query_containers;  // The element and its ancestors, outermost first.
  SharedList<Atom> color_scheme;
  bool is_dark = false;  // `color_scheme` offers nothing else.
};

// What every element starts afresh with.
struct NonInheritedStyle {
  bool operator==(const NonInheritedStyle&) const = default;

  Display display = Display::kInline;           // Already made block-level for floats, the root and the like.
  Display original_display = Display::kInline;  // Before that, for the static position of an absolute box.
  bool blockifies_children = false;  // A flex or grid container does, and so does `display: contents` inside one.
  bool inherits_explicitly = false;  // One of these values is the parent's, through `inherit`.
  Position position = Position::kStatic;
  Float floating = Float::kNone;
  Clear clear = Clear::kNone;
  BoxSizing box_sizing = BoxSizing::kContentBox;
  Overflow overflow_x = Overflow::kVisible;
  Overflow overflow_y = Overflow::kVisible;
  OverscrollBehavior overscroll_behavior_x = OverscrollBehavior::kAuto;
  OverscrollBehavior overscroll_behavior_y = OverscrollBehavior::kAuto;
  ScrollbarWidth scrollbar_width = ScrollbarWidth::kAuto;
  ScrollbarGutter scrollbar_gutter = ScrollbarGutter::kAuto;
  FieldSizing field_sizing = FieldSizing::kFixed;
  BoxDecorationBreak box_decoration_break = BoxDecorationBreak::kSlice;
  Appearance appearance = Appearance::kNone;
  TouchAction touch_action = TouchAction::kAuto;
  TableLayout table_layout = TableLayout::kAuto;
  UnicodeBidi unicode_bidi = UnicodeBidi::kNormal;
  TextOverflow text_overflow = TextOverflow::kClip;
  std::optional<int> z_index;  // Absent for `auto`.
  float opacity = 1;
  float zoom = 1;

  Length width = Length::Auto();
  Length height = Length::Auto();
  Length min_width = Length::Auto();
  Length min_height = Length::Auto();
  Length max_width = Length::None();
  Length max_height = Length::None();
  AspectRatio aspect_ratio;
  Sides<Length> inset = {Length::Auto(), Length::Auto(), Length::Auto(), Length::Auto()};
  Sides<Length> margin;
  Sides<Length> padding;
  // Whether the user-agent sheet's margin stands, which quirks mode drops at the edges of a body or a cell.
  bool has_quirky_margin_top = false;
  bool has_quirky_margin_bottom = false;
  SharedList<Length> clip;  // Empty, or the top, right, bottom and left of rect(), each perhaps auto.

  Sides<float> border_width = {3, 3, 3, 3};  // Whole pixels, and 0 once the style is known to be none or hidden.
  Sides<BorderStyle> border_style;
  Sides<StyleColor> border_color = {StyleColor::Current(), StyleColor::Current(), StyleColor::Current(),
                                    StyleColor::Current()};
  Corners<LengthPair> border_radius;
  float outline_width = 3;
  float outline_offset = 0;
  BorderStyle outline_style = BorderStyle::kNone;
  StyleColor outline_color = StyleColor::Current();
  SharedList<Shadow> box_shadow;

  // An empty list stands for the initial value. BackgroundLayerAt() puts a layer together.
  StyleColor background_color = {.color = {0, 0, 0, 0}};
  SharedList<StyleImage> background_image;
  SharedList<Length> background_position_x;
  SharedList<Length> background_position_y;
  SharedList<BackgroundSize> background_size;
  SharedList<BackgroundRepeat> background_repeat;
  SharedList<BackgroundAttachment> background_attachment;
  SharedList<BackgroundBox> background_origin;
  SharedList<BackgroundBox> background_clip;

  VerticalAlign vertical_align;
  TextDecorationLine text_decoration_line;
  TextDecorationStyle text_decoration_style = TextDecorationStyle::kSolid;
  StyleColor text_decoration_color = StyleColor::Current();
  Length text_decoration_thickness = Length::Auto();

  Content content;
  SharedList<CounterChange> counter_reset;
  SharedList<CounterChange> counter_increment;
  SharedList<CounterChange> counter_set;

  StyleColor stop_color = {.color = {0, 0, 0, 255}};
  StyleColor flood_color = {.color = {0, 0, 0, 255}};
  float stop_opacity = 1;
  float flood_opacity = 1;
  VectorEffect vector_effect = VectorEffect::kNone;
  TransformBox transform_box = TransformBox::kViewBox;

  ObjectFit object_fit = ObjectFit::kFill;
  LengthPair object_position = {Length::Percent(50), Length::Percent(50)};

  TransformSteps translate;
  TransformSteps rotate;
  TransformSteps scale;
  TransformSteps transform;
  TransformOrigin transform_origin;
  std::optional<float> perspective;
  LengthPair perspective_origin = {Length::Percent(50), Length::Percent(50)};
  TransformStyle transform_style = TransformStyle::kFlat;
  BackfaceVisibility backface_visibility = BackfaceVisibility::kVisible;
  SharedList<Atom> will_change;
  // While an animation changes one of these, the box is treated as if `will-change` named it.
  bool animates_transform = false;
  bool animates_opacity = false;

  Resize resize = Resize::kNone;
  Isolation isolation = Isolation::kAuto;
  BlendMode mix_blend_mode = BlendMode::kNormal;
  SharedList<BlendMode> background_blend_mode;
  SharedList<FilterFunction> filter;
  SharedList<FilterFunction> backdrop_filter;
  SharedList<ClipShape> clip_path;  // One or none.

  // Layers like a background's. MaskLayerAt() puts one together.
  SharedList<StyleImage> mask_image;
  SharedList<Length> mask_position_x;
  SharedList<Length> mask_position_y;
  SharedList<BackgroundSize> mask_size;
  SharedList<BackgroundRepeat> mask_repeat;
  SharedList<BackgroundBox> mask_origin;
  SharedList<BackgroundBox> mask_clip;
  SharedList<MaskMode> mask_mode;
  SharedList<MaskComposite> mask_composite;

  SharedList<StyleImage> border_image_source;  // One or none.
  SharedList<BorderImageSide> border_image_slice;
  SharedList<BorderImageSide> border_image_width;
  SharedList<BorderImageSide> border_image_outset;
  std::array<BorderImageTiling, 2> border_image_repeat = {};

  // Times are in milliseconds. Each list repeats until it is as long as the first of its group.
  SharedList<TransitionProperty> transition_property;
  SharedList<double> transition_duration;
  SharedList<double> transition_delay;
  SharedList<Easing> transition_easing;
  SharedList<TransitionBehavior> transition_behavior;
  SharedList<Atom> animation_name;
  SharedList<double> animation_duration;
  SharedList<double> animation_delay;
  SharedList<double> animation_iterations;
  SharedList<Easing> animation_easing;
  SharedList<PlaybackDirection> animation_direction;
  SharedList<FillMode> animation_fill_mode;
  SharedList<AnimationPlayState> animation_play_state;

  FlexDirection flex_direction = FlexDirection::kRow;
  FlexWrap flex_wrap = FlexWrap::kNowrap;
  BoxAlignment justify_content;
  BoxAlignment align_content;
  BoxAlignment align_items;
  BoxAlignment align_self = {Alignment::kAuto};
  int order = 0;
  float flex_grow = 0;
  float flex_shrink = 1;
  Length flex_basis = Length::Auto();
  Length row_gap = Length::Auto();
  Length column_gap = Length::Auto();

  BoxAlignment justify_items = {.is_legacy = true};
  BoxAlignment justify_self = {Alignment::kAuto};
  GridAutoFlow grid_auto_flow;
  TrackList grid_template_rows;
  TrackList grid_template_columns;
  SharedList<NamedGridArea> grid_template_areas;  // The first has no name, and is the whole template.
  SharedList<TrackSize> grid_auto_rows;
  SharedList<TrackSize> grid_auto_columns;
  Sides<GridLine> grid_area;  // The rows' start is `top`, and the columns' is `left`.

  int column_count = 0;  // 0 for `auto`.
  std::optional<float> column_width;
  ColumnSpan column_span = ColumnSpan::kNone;
  ColumnFill column_fill = ColumnFill::kBalance;
  BorderStyle column_rule_style = BorderStyle::kNone;
  float column_rule_width = 3;
  StyleColor column_rule_color = StyleColor::Current();
  BreakRule break_before = BreakRule::kAuto;
  BreakRule break_after = BreakRule::kAuto;
  BreakRule break_inside = BreakRule::kAuto;

  BoxOrient box_orient = BoxOrient::kHorizontal;
  int line_clamp = 0;  // 0 for `none`.
  Containment contain;
  ContentVisibility content_visibility = ContentVisibility::kVisible;
  ContainerType container_type = ContainerType::kNormal;
  SharedList<Atom> container_name;
  std::optional<float> contain_intrinsic_width;
  std::optional<float> contain_intrinsic_height;
  Sides<float> scroll_margin;
  Sides<Length> scroll_padding = {Length::Auto(), Length::Auto(), Length::Auto(), Length::Auto()};
};

// The computed value of every property. Once the cascade has made one it never changes, and all elements with the
// same rules and the same parent style share it.
// https://drafts.csswg.org/css-cascade-5/#computed
struct ComputedStyle : InheritedStyle, NonInheritedStyle, RefCounted<ComputedStyle> {
  Color Resolve(const StyleColor& value) const { return value.Resolve(color); }

  bool IsFloating() const { return floating != Float::kNone; }
  bool IsPositioned() const { return position != Position::kStatic; }
  bool IsAbsolutelyPositioned() const { return position == Position::kAbsolute || position == Position::kFixed; }
  bool IsInlineLevel() const {
    return display == Display::kInline || display == Display::kInlineBlock || display == Display::kInlineFlex ||
           display == Display::kInlineGrid || display == Display::kInlineTable;
  }
  bool IsFlexContainer() const { return display == Display::kFlex || display == Display::kInlineFlex; }
  bool IsGridContainer() const { return display == Display::kGrid || display == Display::kInlineGrid; }
  bool HasColumns() const { return column_count > 0 || column_width; }
  bool ClampsLines() const {
    return line_clamp > 0 && box_orient == BoxOrient::kVertical && original_display >= Display::kWebkitBox;
  }
  // `contain`, and what `container-type` and `content-visibility` add to it.
  Containment UsedContainment() const;
  bool IsScrollContainer() const { return overflow_x != Overflow::kVisible && overflow_x != Overflow::kClip; }

  // Whether it has, or is about to have, a transform, a perspective or a filter. Such a box contains all its
  // descendants, even the fixed ones. https://drafts.csswg.org/css-transforms-2/#containing-block-for-all-descendants
  bool IsTransformRoot() const;
  // Whether it is drawn as a whole before it is blended, which makes it a stacking context.
  // https://drafts.csswg.org/css-transforms-2/#grouping-property-values
  bool IsGroup() const;
  bool HasMask() const;
  bool WillChange(const Atom& property) const;

  // Whether glyphs may stand upright on a vertical line, whose baseline then runs through their middle.
  // https://drafts.csswg.org/css-writing-modes-4/#typographic-mode
  bool IsSetVertically() const {
    return (writing_mode == WritingMode::kVerticalRl || writing_mode == WritingMode::kVerticalLr) &&
           text_orientation != TextOrientation::kSideways;
  }
  bool CollapsesSpaces() const { return white_space <= WhiteSpace::kNowrap || white_space == WhiteSpace::kPreLine; }
  bool PreservesNewlines() const { return white_space >= WhiteSpace::kPre; }
  bool WrapsLines() const { return white_space != WhiteSpace::kNowrap && white_space != WhiteSpace::kPre; }

  // Layer 0 is on top. There is always one, and the last one's `clip` is also the background colour's.
  size_t BackgroundLayerCount() const { return background_image.empty() ? 1 : background_image.size(); }
  BackgroundLayer BackgroundLayerAt(size_t index) const;
  BackgroundLayer MaskLayerAt(size_t index) const;

  // Layout keeps the font that it chose for this style here. It is no part of the style's value.
  mutable std::shared_ptr<text::Font> cached_font;
  mutable uint32_t cached_font_version = 0;  // That of `web_fonts` at the time.
};

using StylePtr = RefPtr<const ComputedStyle>;

// Every property at its initial value.
const ComputedStyle& InitialStyle();

// Where the cascade starts: what inherits is `parent`'s, and the rest is initial.
RefPtr<ComputedStyle> InheritingStyle(const ComputedStyle& parent);

// The style of a box that no element stands behind: it inherits from `parent`, and the rest is initial.
StylePtr AnonymousStyle(const ComputedStyle& parent, Display display);

bool HaveSameValues(const ComputedStyle& a, const ComputedStyle& b);

// What has to be redone for a box whose style goes from `before` to `after`.
Stage StageOfChange(const ComputedStyle& before, const ComputedStyle& after);

}  // namespace bulkhead::css
