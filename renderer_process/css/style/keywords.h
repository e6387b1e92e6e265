// The values of properties that take one keyword. css/properties/keyword_names.h spells them, in the same order.
#pragma once

#include <cstdint>

#include "renderer_process/css/style/writing_mode.h"

namespace bulkhead::css {

enum class Display : uint8_t {
  kInline,
  kBlock,
  kListItem,
  kInlineBlock,
  kFlowRoot,
  kFlex,
  kInlineFlex,
  kGrid,
  kInlineGrid,
  kTable,
  kInlineTable,
  kTableRowGroup,
  kTableHeaderGroup,
  kTableFooterGroup,
  kTableRow,
  kTableColumnGroup,
  kTableColumn,
  kTableCell,
  kTableCaption,
  kRuby,  // These two become an inline box and a block.
  kRubyText,
  kContents,
  kNone,
  kWebkitBox,  // These two become a flex container, or a block whose lines are clamped.
  kWebkitInlineBox,
};
enum class Position : uint8_t { kStatic, kRelative, kAbsolute, kFixed, kSticky };
enum class Float : uint8_t { kNone, kLeft, kRight, kInlineStart, kInlineEnd };
enum class Clear : uint8_t { kNone, kLeft, kRight, kInlineStart, kInlineEnd, kBoth };
enum class BoxSizing : uint8_t { kContentBox, kBorderBox };
enum class Overflow : uint8_t { kVisible, kHidden, kClip, kScroll, kAuto };
enum class Visibility : uint8_t { kVisible, kHidden, kCollapse };
enum class Appearance : uint8_t { kNone, kAuto };
enum class ObjectFit : uint8_t { kFill, kContain, kCover, kNone, kScaleDown };
enum class UserSelect : uint8_t { kAuto, kText, kNone, kAll };
// A place in the list of names in keyword_names.h. Nothing needs to tell the others apart.
enum class Cursor : uint8_t { kAuto };
enum class TouchAction : uint8_t { kAuto, kManipulation, kPanX, kPanY, kPinchZoom, kNone };
enum class PointerEvents : uint8_t { kAuto, kNone, kAll };

// From weakest to strongest in a conflict between collapsed borders, but for kHidden, which beats all.
// kAuto is for outlines alone.
enum class BorderStyle : uint8_t {
  kNone,
  kHidden,
  kInset,
  kGroove,
  kOutset,
  kRidge,
  kDotted,
  kDashed,
  kSolid,
  kDouble,
  kAuto,
};

enum class BackgroundBox : uint8_t { kBorderBox, kPaddingBox, kContentBox, kText };
enum class BackgroundAttachment : uint8_t { kScroll, kFixed, kLocal };
enum class Repeat : uint8_t { kRepeat, kNoRepeat, kSpace, kRound };

enum class Direction : uint8_t { kLtr, kRtl };
enum class UnicodeBidi : uint8_t { kNormal, kEmbed, kIsolate, kBidiOverride, kIsolateOverride, kPlaintext };
enum class FontStyle : uint8_t { kNormal, kItalic, kOblique };
enum class FontVariantCaps : uint8_t { kNormal, kSmallCaps };
enum class FontKerning : uint8_t { kAuto, kNormal, kNone };
// The kWebkit values come from <center> and align="", and align child blocks as well as text.
enum class TextAlign : uint8_t {
  kStart,
  kEnd,
  kLeft,
  kRight,
  kCenter,
  kJustify,
  kWebkitLeft,
  kWebkitRight,
  kWebkitCenter,
};
enum class TextTransform : uint8_t { kNone, kCapitalize, kUppercase, kLowercase };
enum class TextOverflow : uint8_t { kClip, kEllipsis };
enum class WhiteSpace : uint8_t { kNormal, kNowrap, kPre, kPreWrap, kPreLine, kBreakSpaces };
enum class WordBreak : uint8_t { kNormal, kBreakAll, kKeepAll, kBreakWord };
enum class OverflowWrap : uint8_t { kNormal, kBreakWord, kAnywhere };
enum class TextDecorationStyle : uint8_t { kSolid, kDouble, kDotted, kDashed, kWavy };
// kLength means that ComputedStyle::vertical_align.length holds the shift.
enum class VerticalAlignKeyword : uint8_t {
  kBaseline,
  kSub,
  kSuper,
  kTextTop,
  kTextBottom,
  kMiddle,
  kTop,
  kBottom,
  kWebkitBaselineMiddle,
  kLength,
};

// kString means that ListStyleType::text holds the marker.
enum class CounterStyle : uint8_t {
  kNone,
  kDisc,
  kCircle,
  kSquare,
  kDisclosureOpen,
  kDisclosureClosed,
  kDecimal,
  kDecimalLeadingZero,
  kLowerRoman,
  kUpperRoman,
  kLowerAlpha,
  kUpperAlpha,
  kLowerLatin,
  kUpperLatin,
  kLowerGreek,
  kArmenian,
  kGeorgian,
  kString,
};
enum class ListStylePosition : uint8_t { kOutside, kInside };

enum class BorderCollapse : uint8_t { kSeparate, kCollapse };
enum class TableLayout : uint8_t { kAuto, kFixed };
enum class CaptionSide : uint8_t { kTop, kBottom };
enum class EmptyCells : uint8_t { kShow, kHide };

enum class TextWrapStyle : uint8_t { kAuto, kBalance, kPretty, kStable };
enum class BoxOrient : uint8_t { kHorizontal, kVertical };
enum class ContainerType : uint8_t { kNormal, kInlineSize, kSize };
enum class ContentVisibility : uint8_t { kVisible, kAuto, kHidden };
enum class ColumnSpan : uint8_t { kNone, kAll };
enum class ColumnFill : uint8_t { kBalance, kAuto };
// Only breaks between columns have an effect.
enum class BreakRule : uint8_t { kAuto, kAvoid, kAvoidColumn, kAvoidPage, kColumn, kPage, kLeft, kRight };

enum class FlexDirection : uint8_t { kRow, kRowReverse, kColumn, kColumnReverse };
enum class FlexWrap : uint8_t { kNowrap, kWrap, kWrapReverse };
// The values of the justify-* and align-* properties. Each takes some of them.
enum class Alignment : uint8_t {
  kAuto,
  kNormal,
  kStretch,
  kStart,
  kEnd,
  kFlexStart,
  kFlexEnd,
  kCenter,
  kLeft,
  kRight,
  kSelfStart,
  kSelfEnd,
  kBaseline,
  kSpaceBetween,
  kSpaceAround,
  kSpaceEvenly,
  kLastBaseline,
};
// With kSafe, what overflows goes past the end only.
enum class OverflowAlignment : uint8_t { kDefault, kSafe, kUnsafe };

enum class ScrollbarWidth : uint8_t { kAuto, kThin, kNone };
enum class ScrollbarGutter : uint8_t { kAuto, kStable, kStableBothEdges };
enum class OverscrollBehavior : uint8_t { kAuto, kContain, kNone };
enum class FieldSizing : uint8_t { kFixed, kContent };
enum class BoxDecorationBreak : uint8_t { kSlice, kClone };
enum class Hyphens : uint8_t { kManual, kNone, kAuto };  // With no dictionary, kAuto is like kManual.
enum class SkipInk : uint8_t { kAuto, kNone };
enum class PrintColorAdjust : uint8_t { kEconomy, kExact };

// selector_parser.cc spells these, in the same order.
enum class PseudoElement : uint8_t {
  kNone,
  kBefore,
  kAfter,
  kMarker,
  kPlaceholder,
  kBackdrop,
  kFileSelectorButton,
  kFirstLetter,
  kFirstLine,
  // The rest are the parts of widgets, which are painted and have no boxes.
  kSliderTrack,
  kSliderThumb,
  kProgressBar,
  kProgressValue,
  kScrollbar,
  kScrollbarThumb,
  kScrollbarTrack,
  kScrollbarCorner,
};
inline constexpr uint8_t kPseudoElementCount = static_cast<uint8_t>(PseudoElement::kScrollbarCorner) + 1;

// The first step of rendering that a change of style makes stale. Each implies those before it.
enum class Stage : uint8_t { kNone, kPaint, kLayout, kBoxTree };

}  // namespace bulkhead::css
