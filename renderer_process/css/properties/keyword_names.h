// How style/keywords.h's values are spelt, in their order. After a `|` comes another spelling of the same value.
#pragma once

#include <optional>
#include <string_view>

#include "renderer_process/css/style/values.h"

namespace bulkhead::css {

// clang-format off
constexpr std::string_view NamesOf(Display) {
  return "inline block list-item inline-block flow-root flex|-webkit-flex inline-flex|-webkit-inline-flex "
         "grid inline-grid table "
         "inline-table table-row-group table-header-group table-footer-group table-row table-column-group "
         "table-column table-cell table-caption ruby ruby-text contents none -webkit-box -webkit-inline-box";
}
constexpr std::string_view NamesOf(Position) { return "static relative absolute fixed sticky|-webkit-sticky"; }
constexpr std::string_view NamesOf(Float) { return "none left right inline-start inline-end"; }
constexpr std::string_view NamesOf(Clear) { return "none left right inline-start inline-end both"; }
constexpr std::string_view NamesOf(BoxSizing) { return "content-box border-box"; }
constexpr std::string_view NamesOf(Overflow) { return "visible hidden clip scroll auto|overlay"; }
constexpr std::string_view NamesOf(Visibility) { return "visible hidden collapse"; }
constexpr std::string_view NamesOf(Appearance) {
  return "none auto|button|checkbox|listbox|menulist|menulist-button|meter|progress-bar|radio|searchfield|textarea|"
         "textfield";
}
constexpr std::string_view NamesOf(ObjectFit) { return "fill contain cover none scale-down"; }
constexpr std::string_view NamesOf(UserSelect) { return "auto text none all"; }
constexpr std::string_view NamesOf(Cursor) {
  return "auto default none context-menu help pointer progress wait cell crosshair text vertical-text alias copy move "
         "no-drop not-allowed grab grabbing e-resize n-resize ne-resize nw-resize s-resize se-resize sw-resize "
         "w-resize ew-resize ns-resize nesw-resize nwse-resize col-resize row-resize all-scroll zoom-in zoom-out";
}
constexpr std::string_view NamesOf(TouchAction) { return "auto manipulation pan-x pan-y pinch-zoom none"; }
constexpr std::string_view NamesOf(PointerEvents) { return "auto none all"; }
constexpr std::string_view NamesOf(BorderStyle) {
  return "none hidden inset groove outset ridge dotted dashed solid double auto";
}
constexpr std::string_view NamesOf(BackgroundBox) { return "border-box padding-box content-box text"; }
constexpr std::string_view NamesOf(BackgroundAttachment) { return "scroll fixed local"; }
constexpr std::string_view NamesOf(Repeat) { return "repeat no-repeat space round"; }
constexpr std::string_view NamesOf(Gradient::Extent) {
  return "closest-side closest-corner farthest-side farthest-corner";
}
constexpr std::string_view NamesOf(Direction) { return "ltr rtl"; }
constexpr std::string_view NamesOf(WritingMode) {
  return "horizontal-tb|lr|lr-tb|rl|rl-tb vertical-rl|tb|tb-rl vertical-lr sideways-rl sideways-lr";
}
constexpr std::string_view NamesOf(TextOrientation) { return "mixed upright sideways|sideways-right"; }
constexpr std::string_view NamesOf(UnicodeBidi) {
  return "normal embed isolate|-webkit-isolate bidi-override isolate-override plaintext";
}
constexpr std::string_view NamesOf(FontStyle) { return "normal italic oblique"; }
constexpr std::string_view NamesOf(FontVariantCaps) { return "normal small-caps"; }
constexpr std::string_view NamesOf(FontKerning) { return "auto normal none"; }
constexpr std::string_view NamesOf(TextAlign) {
  return "start end left right center justify -webkit-left -webkit-right -webkit-center";
}
constexpr std::string_view NamesOf(TextTransform) { return "none capitalize uppercase lowercase"; }
constexpr std::string_view NamesOf(TextOverflow) { return "clip ellipsis"; }
constexpr std::string_view NamesOf(WhiteSpace) { return "normal nowrap pre pre-wrap pre-line break-spaces"; }
constexpr std::string_view NamesOf(WordBreak) { return "normal break-all keep-all break-word"; }
constexpr std::string_view NamesOf(OverflowWrap) { return "normal break-word anywhere"; }
constexpr std::string_view NamesOf(TextDecorationStyle) { return "solid double dotted dashed wavy"; }
constexpr std::string_view NamesOf(VerticalAlignKeyword) {
  return "baseline sub super text-top text-bottom middle top bottom -webkit-baseline-middle";
}
constexpr std::string_view NamesOf(CounterStyle) {
  return "none disc circle square disclosure-open disclosure-closed decimal decimal-leading-zero lower-roman "
         "upper-roman lower-alpha upper-alpha lower-latin upper-latin lower-greek armenian georgian";
}
constexpr std::string_view NamesOf(ListStylePosition) { return "outside inside"; }
constexpr std::string_view NamesOf(BorderCollapse) { return "separate collapse"; }
constexpr std::string_view NamesOf(TableLayout) { return "auto fixed"; }
constexpr std::string_view NamesOf(CaptionSide) { return "top bottom"; }
constexpr std::string_view NamesOf(EmptyCells) { return "show hide"; }
constexpr std::string_view NamesOf(TextWrapStyle) { return "auto balance pretty stable"; }
constexpr std::string_view NamesOf(BoxOrient) { return "horizontal|inline-axis vertical|block-axis"; }
constexpr std::string_view NamesOf(ContainerType) { return "normal inline-size size"; }
constexpr std::string_view NamesOf(ContentVisibility) { return "visible auto hidden"; }
constexpr std::string_view NamesOf(ColumnSpan) { return "none all"; }
constexpr std::string_view NamesOf(ColumnFill) { return "balance auto"; }
constexpr std::string_view NamesOf(BreakRule) {
  return "auto avoid avoid-column avoid-page column page|always left right";
}
constexpr std::string_view NamesOf(FlexDirection) { return "row row-reverse column column-reverse"; }
constexpr std::string_view NamesOf(FlexWrap) { return "nowrap wrap wrap-reverse"; }
constexpr std::string_view NamesOf(Alignment) {
  return "auto normal stretch start end flex-start flex-end center left right self-start self-end baseline "
         "space-between space-around space-evenly";
}
constexpr std::string_view NamesOf(ScrollbarWidth) { return "auto thin none"; }
constexpr std::string_view NamesOf(OverscrollBehavior) { return "auto contain none"; }
constexpr std::string_view NamesOf(FieldSizing) { return "fixed content"; }
constexpr std::string_view NamesOf(BoxDecorationBreak) { return "slice clone"; }
constexpr std::string_view NamesOf(Hyphens) { return "manual none auto"; }
constexpr std::string_view NamesOf(SkipInk) { return "auto none"; }
constexpr std::string_view NamesOf(PrintColorAdjust) { return "economy exact"; }
// clang-format on

// Where `word` stands in such a list, in any letter case.
std::optional<size_t> IndexOfName(std::string_view names, std::string_view word);
std::string_view NameAt(std::string_view names, size_t index);

template <typename Enum>
std::string_view NameOf(Enum value) {
  return NameAt(NamesOf(value), static_cast<size_t>(value));
}

}  // namespace bulkhead::css
