// The computed values that are more than a keyword or a length.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "renderer_process/css/style/keywords.h"
#include "renderer_process/css/style/length.h"
#include "renderer_process/css/values/color_space.h"
#include "renderer_process/platform/atom.h"
#include "renderer_process/platform/color.h"
#include "renderer_process/platform/dom_string.h"

namespace bulkhead::image {
class Image;
}

namespace bulkhead::css {

// `currentcolor` stays a keyword until it is used, so that it follows each descendant's own colour.
struct StyleColor {
  static StyleColor Current() { return {.is_current = true}; }
  Color Resolve(Color current) const { return is_current ? current : color; }
  bool operator==(const StyleColor&) const = default;

  Color color = {};
  bool is_current = false;
};

struct FontFamily {
  std::string name;         // UTF-8, and in lower case if generic.
  bool is_generic = false;  // serif, sans-serif, monospace, cursive, fantasy or system-ui, written without quotes
  bool operator==(const FontFamily&) const = default;
};

struct LineHeight {
  enum class Type : uint8_t { kNormal, kNumber, kPx };
  Type type = Type::kNormal;
  float value = 0;
  bool operator==(const LineHeight&) const = default;
};

struct VerticalAlign {
  VerticalAlignKeyword keyword = VerticalAlignKeyword::kBaseline;
  Length length = {};  // Percentages refer to the line height.
  bool operator==(const VerticalAlign&) const = default;
};

struct TabSize {
  float value = 8;
  bool is_px = false;  // Otherwise a number of spaces.
  bool operator==(const TabSize&) const = default;
};

struct TextDecorationLine {
  bool underline = false;
  bool overline = false;
  bool line_through = false;
  bool Any() const { return underline || overline || line_through; }
  bool operator==(const TextDecorationLine&) const = default;
};

// A decoration that an element or an ancestor draws through this element's text.
struct AppliedTextDecoration {
  TextDecorationLine line = {};
  TextDecorationStyle style = TextDecorationStyle::kSolid;
  Color color = {};
  Length thickness = Length::Auto();
  bool operator==(const AppliedTextDecoration&) const = default;
};

struct Shadow {
  float x = 0;
  float y = 0;
  float blur = 0;
  float spread = 0;
  StyleColor color = StyleColor::Current();
  bool inset = false;
  bool operator==(const Shadow&) const = default;
};

struct GradientStop {
  StyleColor color = {};
  Length position = Length::Auto();  // Auto: spaced evenly between its neighbours.
  bool operator==(const GradientStop&) const = default;
};

// https://drafts.csswg.org/css-images-3/#gradients
struct Gradient {
  enum class Type : uint8_t { kLinear, kRadial, kConic };
  enum class Extent : uint8_t { kClosestSide, kClosestCorner, kFarthestSide, kFarthestCorner, kExplicit };

  Type type = Type::kLinear;
  bool repeating = false;
  // Linear: degrees clockwise from "to top", unless it points to a corner (x and y are then -1 or 1; 1 is right, down).
  // Conic: where it starts. Its stops are percentages of a turn.
  float angle = 180;
  int8_t corner_x = 0;
  int8_t corner_y = 0;
  // Radial. `radii` is for kExplicit.
  bool is_circle = false;
  Extent extent = Extent::kFarthestCorner;
  LengthPair radii = {};
  LengthPair center = {Length::Percent(50), Length::Percent(50)};

  SharedList<GradientStop> stops = {};
  ColorSpace space = ColorSpace::kSrgb;  // Where the stops are mixed.
  HuePath hue_path = HuePath::kShorter;
  bool operator==(const Gradient&) const = default;
};

// What a url() in a style sheet refers to. A document has one for each address.
struct ImageResource : RefCounted<ImageResource> {
  std::string url;
  std::shared_ptr<const image::Image> image;  // Null until it has loaded, and for good if that fails.
};

// `none`, a url() or a gradient.
struct StyleImage {
  bool IsNone() const { return !resource && !gradient; }
  // Null unless this is a url() that has loaded.
  std::shared_ptr<const image::Image> LoadedImage() const { return resource ? resource->image : nullptr; }
  bool operator==(const StyleImage&) const = default;

  RefPtr<ImageResource> resource = {};
  std::optional<Gradient> gradient = {};
};

struct BackgroundSize {
  enum class Type : uint8_t { kExplicit, kCover, kContain };
  Type type = Type::kExplicit;
  LengthPair size = {Length::Auto(), Length::Auto()};
  bool operator==(const BackgroundSize&) const = default;
};

struct BackgroundRepeat {
  Repeat x = Repeat::kRepeat;
  Repeat y = Repeat::kRepeat;
  bool operator==(const BackgroundRepeat&) const = default;
};

// One entry of each background property, put together.
struct BackgroundLayer {
  StyleImage image = {};
  LengthPair position = {Length::Percent(0), Length::Percent(0)};
  BackgroundSize size = {};
  BackgroundRepeat repeat = {};
  BackgroundAttachment attachment = BackgroundAttachment::kScroll;
  BackgroundBox origin = BackgroundBox::kPaddingBox;
  BackgroundBox clip = BackgroundBox::kBorderBox;
};

struct ListStyleType {
  CounterStyle style = CounterStyle::kDisc;
  DomString text = {};
  bool operator==(const ListStyleType&) const = default;
};

// One item of the `content` property.
struct ContentItem {
  enum class Type : uint8_t {
    kString,     // `text`
    kAttribute,  // attr(name)
    kCounter,    // counter(name, style)
    kCounters,   // counters(name, text, style)
    kImage,      // `image`
    kOpenQuote,
    kCloseQuote,
    kNoOpenQuote,
    kNoCloseQuote,
  };
  Type type = Type::kString;
  DomString text = {};
  Atom name = {};
  CounterStyle style = CounterStyle::kDecimal;
  StyleImage image = {};
  bool operator==(const ContentItem&) const = default;
};

struct Content {
  bool is_none = false;  // Without items and not `none`, it is `normal`.
  SharedList<ContentItem> items = {};
  bool operator==(const Content&) const = default;
};

// One name of counter-reset, counter-increment or counter-set.
struct CounterChange {
  Atom name = {};
  int value = 0;
  bool operator==(const CounterChange&) const = default;
};

struct Quotes {
  bool is_auto = true;
  SharedList<DomString> marks = {};  // Open and close, in pairs, from the outermost level in.
  bool operator==(const Quotes&) const = default;
};

struct AspectRatio {
  bool prefer_natural = true;  // `auto`
  float width = 0;             // There is no ratio if either is zero.
  float height = 0;
  bool operator==(const AspectRatio&) const = default;
};

// The value of a justify-* or align-* property. https://drafts.csswg.org/css-align-3/#alignment-values
struct BoxAlignment {
  bool IsSafe() const { return overflow == OverflowAlignment::kSafe; }
  bool IsBaseline() const { return keyword == Alignment::kBaseline || keyword == Alignment::kLastBaseline; }
  bool operator==(const BoxAlignment&) const = default;
  bool operator==(Alignment other) const { return keyword == other; }

  Alignment keyword = Alignment::kNormal;
  OverflowAlignment overflow = OverflowAlignment::kDefault;
  bool is_legacy = false;  // Only in `justify-items`, where it makes the value inherit.
};

struct BorderSpacing {
  float horizontal = 0;
  float vertical = 0;
  bool operator==(const BorderSpacing&) const = default;
};

}  // namespace bulkhead::css
