#include "renderer_process/css/cssom/resolved_value.h"

#include <algorithm>

#include "renderer_process/css/properties/effect_grammar.h"
#include "renderer_process/css/properties/grammar.h"
#include "renderer_process/css/style_engine.h"

namespace bulkhead::css {
namespace {

// Absent where the computed value stands after all.
using UsedText = std::optional<std::string>;

UsedText UsedSize(const ComputedStyle& style, const UsedBox& box, bool is_width) {
  if (box.is_inline) return std::nullopt;
  const auto both = [&](const Sides<float>& sides) {
    return is_width ? sides.left + sides.right : sides.top + sides.bottom;
  };
  float size = is_width ? box.border_box.width : box.border_box.height;
  if (style.box_sizing == BoxSizing::kContentBox)
    size -= both(box.padding) + both(style.border_width) + (is_width ? box.gutter.width : box.gutter.height);
  return SerializePx(std::max(size, 0.0f));
}

std::string UsedPosition(const LengthPair& position, const UsedBox& box) {
  return SerializePx(position.x.Resolve(box.border_box.width)) + " " +
         SerializePx(position.y.Resolve(box.border_box.height));
}

// A property whose resolved value comes from layout, which is run only if `needs_layout` says so.
bool IsGrid(const ComputedStyle& style) {
  return style.display == Display::kGrid || style.display == Display::kInlineGrid;
}

// https://drafts.csswg.org/css-grid-2/#resolved-track-list
template <size_t kAxis>
UsedText UsedTrackList(const ComputedStyle& style, const UsedBox& box) {
  if (box.tracks.empty()) return std::nullopt;
  const UsedTracks& used = box.tracks[kAxis];
  const TrackList& given = kAxis == 0 ? style.grid_template_columns : style.grid_template_rows;
  std::vector<GridLineName> names;
  if (given.is_subgrid == used.is_subgrid) names = ExpandLineNames(given, used.repeated);
  for (GridLineName& name : names) name.line += used.leading;
  TrackList list{.names = SharedList<GridLineName>(std::move(names)), .is_subgrid = used.is_subgrid};
  if (used.is_subgrid) {
    list.subgrid_lines = used.sizes.size() + 1;
  } else {
    std::vector<TrackSize> sizes;
    sizes.reserve(used.sizes.size());
    for (const float size : used.sizes) sizes.push_back({Length::Px(size), Length::Px(size)});
    list.tracks = SharedList<TrackSize>(std::move(sizes));
  }
  return grammar::kTrackList.serialize(list, style);
}

struct UsedValueRow {
  std::string_view name;
  bool (*needs_layout)(const ComputedStyle& style);
  UsedText (*text)(const ComputedStyle& style, const UsedBox& box);
};

template <auto kComputed, auto kUsed, size_t kSide>
constexpr UsedValueRow SideRow(std::string_view name) {
  static constexpr auto kPick = [](const auto& sides) -> const auto& {
    return *std::array{&sides.top, &sides.right, &sides.bottom, &sides.left}[kSide];
  };
  return {name,
          [](const ComputedStyle& style) {
            const bool is_inset = kUsed == &UsedBox::inset;
            return !kPick(style.*kComputed).IsFixed() &&
                   (!is_inset || (style.IsPositioned() && style.position != Position::kSticky));
          },
          [](const ComputedStyle&, const UsedBox& box) -> UsedText { return SerializePx(kPick(box.*kUsed)); }};
}

bool Always(const ComputedStyle&) { return true; }

constexpr UsedValueRow kUsedValueRows[] = {
    {"width", Always, [](const ComputedStyle& style, const UsedBox& box) { return UsedSize(style, box, true); }},
    {"height", Always, [](const ComputedStyle& style, const UsedBox& box) { return UsedSize(style, box, false); }},
    SideRow<&ComputedStyle::margin, &UsedBox::margin, 0>("margin-top"),
    SideRow<&ComputedStyle::margin, &UsedBox::margin, 1>("margin-right"),
    SideRow<&ComputedStyle::margin, &UsedBox::margin, 2>("margin-bottom"),
    SideRow<&ComputedStyle::margin, &UsedBox::margin, 3>("margin-left"),
    SideRow<&ComputedStyle::padding, &UsedBox::padding, 0>("padding-top"),
    SideRow<&ComputedStyle::padding, &UsedBox::padding, 1>("padding-right"),
    SideRow<&ComputedStyle::padding, &UsedBox::padding, 2>("padding-bottom"),
    SideRow<&ComputedStyle::padding, &UsedBox::padding, 3>("padding-left"),
    SideRow<&ComputedStyle::inset, &UsedBox::inset, 0>("top"),
    SideRow<&ComputedStyle::inset, &UsedBox::inset, 1>("right"),
    SideRow<&ComputedStyle::inset, &UsedBox::inset, 2>("bottom"),
    SideRow<&ComputedStyle::inset, &UsedBox::inset, 3>("left"),

    {"grid-template-columns", IsGrid, UsedTrackList<0>},
    {"grid-template-rows", IsGrid, UsedTrackList<1>},
    {"transform", [](const ComputedStyle& style) { return !style.transform.empty(); },
     [](const ComputedStyle& style, const UsedBox& box) -> UsedText {
       return SerializeTransform(style.transform, box.border_box);
     }},
    {"transform-origin", Always,
     [](const ComputedStyle& style, const UsedBox& box) -> UsedText {
       const auto& [position, z] = style.transform_origin;
       return UsedPosition(position, box) + (z != 0 ? " " + SerializePx(z) : "");
     }},
    {"perspective-origin", Always,
     [](const ComputedStyle& style, const UsedBox& box) -> UsedText {
       return UsedPosition(style.perspective_origin, box);
     }},
};

std::string ResolvedLonghand(dom::Element& element, PseudoElement pseudo, const ComputedStyle& style,
                             const Longhand& longhand) {
  const auto* row = std::ranges::find(kUsedValueRows, longhand.name, &UsedValueRow::name);
  if (row != std::end(kUsedValueRows) && pseudo == PseudoElement::kNone && row->needs_layout(style)) {
    StyleClient* layout = StyleEngine::From(element.NodeDocument()).Client();
    const std::optional<UsedBox> box = layout ? layout->UsedBoxOf(element) : std::nullopt;
    if (UsedText text = box ? row->text(style, *box) : std::nullopt) return *std::move(text);
  }
  std::string text = longhand.serialize(style);
  // `auto` is a minimum size for flex items alone, and `normal` is no content for ::before and ::after.
  if (text == "auto" && longhand.name.starts_with("min-")) {
    const ComputedStyle* parent = element.ParentElement() ? StyleOf(*element.ParentElement()) : nullptr;
    if (!parent || !parent->blockifies_children) return "0px";
  }
  const bool needs_content = pseudo == PseudoElement::kBefore || pseudo == PseudoElement::kAfter;
  return needs_content && longhand.name == "content" && text == "normal" ? "none" : text;
}

}  // namespace

std::string ResolvedValue(dom::Element& element, PseudoElement pseudo, const Property& property) {
  const StylePtr style = StyleEngine::From(element.NodeDocument()).ComputedStyleOf(element, pseudo);
  if (!style) return {};
  const auto resolve = [&](const Property& one) {
    return ResolvedLonghand(element, pseudo, *style, one.Physical(*style));
  };
  if (!property.shorthand) return resolve(property);
  std::vector<std::string> values;
  values.reserve(property.longhands.size());
  for (const PropertyId id : property.longhands) values.push_back(resolve(PropertyOf(id)));
  return property.shorthand->join(values);
}

}  // namespace bulkhead::css
