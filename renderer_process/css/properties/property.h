// The property table. Parsing, the cascade, invalidation and getComputedStyle() all read these rows, so a new property
// is a member of ComputedStyle and one row in longhands.cc.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/css/properties/property_id.h"
#include "renderer_process/css/syntax/token_stream.h"
#include "renderer_process/css/values/value_context.h"

namespace bulkhead::css {

struct Mixing;

// A property with a value of its own in ComputedStyle. The cascade applies them in the table's order.
struct Longhand {
  std::string_view name;
  Stage invalidates;
  bool inherits;
  // Takes a value from the stream and stores it in `style`, which is null to check the syntax alone.
  bool (*consume)(TokenStream& stream, ValueContext& context, ComputedStyle* style);
  void (*copy)(const ComputedStyle& from, ComputedStyle& to);
  bool (*equal)(const ComputedStyle& a, const ComputedStyle& b);
  std::string (*serialize)(const ComputedStyle& style);
  // Gives `style` a value between two others. False if there is none, and null if there never is.
  bool (*mix)(const ComputedStyle& from, const ComputedStyle& to, const Mixing& how, ComputedStyle& style) = nullptr;
};

// A flow-relative property, which shares its value with one longhand or another as the writing mode says.
struct LogicalRow {
  enum class Part : uint8_t {
    kBlockStart,
    kInlineEnd,
    kBlockEnd,
    kInlineStart,
    kStartStart,
    kStartEnd,
    kEndEnd,
    kEndStart,
    kInlineSize,
    kBlockSize,
  };

  std::string_view name;
  // Its physical twins follow this one in the table: sides and corners clockwise, and a height after its width.
  std::string_view first_twin;
  Part part;
};

class Expansion;

struct ShorthandRow {
  // Splits a value among the longhands. False if it is invalid.
  using Expander = bool (*)(TokenStream& stream, Expansion& expansion);
  // The reverse: it gets each longhand's text, which is empty where the shorthand left it out.
  using Joiner = std::string (*)(std::span<const std::string> values);

  std::string_view name;
  std::string_view longhands;  // Between spaces.
  Expander expand;
  Joiner join;
};

std::span<const Longhand> Longhands();
std::span<const LogicalRow> LogicalRows();
std::span<const ShorthandRow> ShorthandRows();

// Ids number the longhands, then the logical properties, then the shorthands.
inline size_t IndexOf(PropertyId id) { return static_cast<size_t>(id); }
// Those that others depend on come first.
inline constexpr PropertyId kDirectionProperty{1};
inline constexpr PropertyId kFontSizeProperty{3};
inline constexpr PropertyId kCustomProperty{0xffff};
// At least as many as there are longhands and logical properties.
inline constexpr size_t kCascadeSlots = 352;

// A row of any of the three kinds, with the names in it looked up.
struct Property {
  // The longhand that holds its value in an element with this writing mode and direction.
  PropertyId PhysicalId(const ComputedStyle& style) const;
  const Longhand& Physical(const ComputedStyle& style = InitialStyle()) const {
    return Longhands()[IndexOf(PhysicalId(style))];
  }

  std::string_view name;
  PropertyId id;
  PropertyId first_twin = id;
  const LogicalRow* logical = nullptr;
  const ShorthandRow* shorthand = nullptr;
  std::vector<PropertyId> longhands = {};   // A property that is no shorthand lists itself.
  std::vector<PropertyId> shorthands = {};  // Those that set it, in the table's order.
                                            // In quirks mode.
  bool allows_unitless_lengths = false;
  bool allows_hashless_colors = false;
};

std::span<const Property> Properties();
inline const Property& PropertyOf(PropertyId id) { return Properties()[IndexOf(id)]; }

// By name or legacy alias, in any letter case. Null for a custom property too.
const Property* FindProperty(std::string_view name);

inline bool IsCustomPropertyName(std::string_view name) { return name.size() > 2 && name.starts_with("--"); }

}  // namespace bulkhead::css
