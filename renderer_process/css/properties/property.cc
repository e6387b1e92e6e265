#include "renderer_process/css/properties/property.h"

#include <unordered_map>
#include <utility>

#include "base/check.h"

namespace bulkhead::css {
namespace {

// https://compat.spec.whatwg.org/#css-simple-aliases, and other old names.
constexpr std::pair<std::string_view, std::string_view> kPropertyAliases[] = {
    {"word-wrap", "overflow-wrap"},
    {"grid-gap", "gap"},
    {"grid-row-gap", "row-gap"},
    {"grid-column-gap", "column-gap"},
    {"page-break-before", "break-before"},
    {"page-break-after", "break-after"},
    {"page-break-inside", "break-inside"},
    {"-webkit-column-break-inside", "break-inside"},
    {"-webkit-margin-start", "margin-inline-start"},
    {"-webkit-margin-end", "margin-inline-end"},
    {"-webkit-margin-before", "margin-block-start"},
    {"-webkit-margin-after", "margin-block-end"},
    {"-webkit-padding-start", "padding-inline-start"},
    {"-webkit-padding-end", "padding-inline-end"},
};
// These may also be written after `-webkit-`.
constexpr std::string_view kPrefixedProperties =
    "box-decoration-break hyphens print-color-adjust text-orientation writing-mode "
    "columns column-count column-fill column-gap column-rule column-span column-width "
    "align-content align-items align-self appearance background-clip background-origin background-size border-radius "
    "border-top-left-radius border-top-right-radius border-bottom-right-radius border-bottom-left-radius box-shadow "
    "box-sizing flex flex-basis flex-direction flex-flow flex-grow flex-shrink flex-wrap justify-content opacity "
    "order transform transform-origin user-select transform-style perspective perspective-origin backface-visibility "
    "filter backdrop-filter clip-path mask mask-image mask-position mask-size mask-repeat mask-origin mask-clip "
    "mask-composite transition transition-property transition-duration transition-delay transition-timing-function "
    "animation animation-name animation-duration animation-delay animation-iteration-count "
    "animation-timing-function animation-direction animation-fill-mode animation-play-state";

// https://quirks.spec.whatwg.org/#css. A shorthand here stands for its longhands too.
constexpr std::string_view kUnitlessLengthProperties =
    "background-position border-spacing border-width bottom clip font-size height left letter-spacing margin "
    "max-height max-width min-height min-width padding right text-indent top vertical-align width word-spacing";
constexpr std::string_view kHashlessColorProperties = "background-color border-color color";

void ForEachWord(std::string_view words, const auto& visit) {
  while (!words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    visit(word);
    words.remove_prefix(std::min(word.size() + 1, words.size()));
  }
}

// Made once, and never changed, so threads share it.
struct PropertyIndex {
  PropertyIndex() {
    rows.reserve(Longhands().size() + LogicalRows().size() + ShorthandRows().size());
    for (const Longhand& longhand : Longhands()) Add(longhand.name);
    for (const LogicalRow& logical : LogicalRows()) {
      Property& row = Add(logical.name);
      row.first_twin = by_name.at(logical.first_twin)->id;
      row.logical = &logical;
    }
    CHECK(rows.size() <= kCascadeSlots);
    for (const ShorthandRow& shorthand : ShorthandRows()) AddShorthand(shorthand);
    for (const auto& [alias, name] : kPropertyAliases) by_name.emplace(alias, by_name.at(name));
    ForEachWord(kPrefixedProperties, [&](std::string_view name) { prefixed.emplace(name, by_name.at(name)); });
    AllowQuirk(kUnitlessLengthProperties, &Property::allows_unitless_lengths);
    AllowQuirk(kHashlessColorProperties, &Property::allows_hashless_colors);
  }

  Property& Add(std::string_view name) {
    const auto id = static_cast<PropertyId>(rows.size());
    Property& row = rows.emplace_back(Property{.name = name, .id = id, .longhands = {id}});
    by_name.emplace(name, &row);
    return row;
  }

  void AddShorthand(const ShorthandRow& shorthand) {
    Property& row = Add(shorthand.name);
    row.shorthand = &shorthand;
    row.longhands.clear();
    ForEachWord(shorthand.longhands, [&](std::string_view name) { row.longhands.push_back(by_name.at(name)->id); });
    for (const Property& other : std::span(rows).first(shorthand.name == "all" ? Longhands().size() : 0)) {
      if (other.name != "direction" && other.name != "unicode-bidi") row.longhands.push_back(other.id);
    }
    for (const PropertyId longhand : row.longhands) rows[IndexOf(longhand)].shorthands.push_back(row.id);
  }

  void AllowQuirk(std::string_view names, bool Property::* quirk) {
    ForEachWord(names, [&](std::string_view name) {
      by_name.at(name)->*quirk = true;
      for (const PropertyId id : by_name.at(name)->longhands) rows[IndexOf(id)].*quirk = true;
    });
  }

  std::vector<Property> rows;
  std::unordered_map<std::string_view, Property*> by_name;
  std::unordered_map<std::string_view, Property*> prefixed;
};

const PropertyIndex& ThePropertyIndex() {
  static const PropertyIndex index;
  return index;
}

// https://drafts.csswg.org/cssom/#css-property-to-idl-attribute
std::string CamelCased(std::string_view name) {
  std::string attribute;
  for (size_t i = 0; i < name.size(); ++i) {
    attribute += name[i] == '-' ? static_cast<char>(name[++i] - 'a' + 'A') : name[i];
  }
  return attribute;
}

// Which of its twins a logical property stands for. https://drafts.csswg.org/css-logical-1/#box
size_t TwinIndexOf(LogicalRow::Part part, const ComputedStyle& style) {
  using enum LogicalRow::Part;
  if (part >= kInlineSize) return (part == kBlockSize) != IsVertical(style.writing_mode);
  const auto side = [&](size_t index) -> size_t {
    const bool is_mirrored = index % 2 == 1 && style.direction == Direction::kRtl;
    return std::to_underlying(PhysicalSide(style.writing_mode, static_cast<Side>((index + 2 * is_mirrored) % 4)));
  };
  const size_t index = std::to_underlying(part);
  if (part < kStartStart) return side(index);
  // A corner has the number of the side that follows it.
  const size_t one = side(index);
  const size_t other = side(index + 3);
  return (other + 1) % 4 == one ? one : other;
}

}  // namespace

PropertyId Property::PhysicalId(const ComputedStyle& style) const {
  return logical ? static_cast<PropertyId>(IndexOf(first_twin) + TwinIndexOf(logical->part, style)) : id;
}

std::span<const Property> Properties() { return ThePropertyIndex().rows; }

const Property* FindProperty(std::string_view name) {
  constexpr std::string_view kPrefix = "-webkit-";
  const PropertyIndex& index = ThePropertyIndex();
  if (const auto found = index.by_name.find(name); found != index.by_name.end()) return found->second;
  const std::string lower = ToAsciiLower(name);
  if (lower != name) return FindProperty(lower);
  if (!name.starts_with(kPrefix)) return nullptr;
  const auto found = index.prefixed.find(name.substr(kPrefix.size()));
  return found == index.prefixed.end() ? nullptr : found->second;
}

std::span<const PropertyAttribute> PropertyAttributes() {
  static const std::vector<PropertyAttribute> attributes = [] {
    std::vector<PropertyAttribute> list = {{"cssFloat", FindProperty("float")->id}};
    const auto add = [&](std::string_view name) {
      const PropertyId id = FindProperty(name)->id;
      list.push_back({CamelCased(name), id});
      if (name.contains('-')) list.push_back({std::string(name), id});
      if (name.starts_with('-')) list.push_back({CamelCased(name.substr(1)), id});
    };
    for (const Property& property : Properties()) add(property.name);
    for (const auto& [alias, name] : kPropertyAliases) add(alias);
    ForEachWord(kPrefixedProperties, [&](std::string_view name) { add("-webkit-" + std::string(name)); });
    return list;
  }();
  return attributes;
}

}  // namespace bulkhead::css
