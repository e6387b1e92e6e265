#include "renderer_process/css/values/units.h"

#include <algorithm>
#include <numbers>

#include "renderer_process/css/style_engine.h"

namespace bulkhead::css {
namespace {

struct AbsoluteUnit {
  std::string_view name;
  Quantity::Type type;
  double size;
};

constexpr AbsoluteUnit kAbsoluteUnits[] = {
    {"px", Quantity::Type::kLength, 1},
    {"pt", Quantity::Type::kLength, 96.0 / 72},
    {"pc", Quantity::Type::kLength, 16},
    {"in", Quantity::Type::kLength, 96},
    {"cm", Quantity::Type::kLength, 96 / 2.54},
    {"mm", Quantity::Type::kLength, 96 / 25.4},
    {"q", Quantity::Type::kLength, 96 / 101.6},
    {"deg", Quantity::Type::kAngle, 1},
    {"grad", Quantity::Type::kAngle, 0.9},
    {"rad", Quantity::Type::kAngle, 180 / std::numbers::pi},
    {"turn", Quantity::Type::kAngle, 360},
    {"s", Quantity::Type::kTime, 1},
    {"ms", Quantity::Type::kTime, 0.001},
    {"dppx", Quantity::Type::kResolution, 1},
    {"x", Quantity::Type::kResolution, 1},
    {"dpi", Quantity::Type::kResolution, 1.0 / 96},
    {"dpcm", Quantity::Type::kResolution, 2.54 / 96},
};

// https://drafts.csswg.org/css-values-4/#font-relative-lengths
std::optional<double> FontRelativeUnit(std::string_view unit, const ValueContext& context) {
  const bool of_root = unit.starts_with('r');
  const ComputedStyle& style = of_root ? *context.root : *context.style;
  if (of_root) unit.remove_prefix(1);
  // With no font to measure, the standard's fallbacks hold.
  const auto measure = [&] {
    if (context.client) return context.client->FontUnitsOf(style);
    return FontUnits{style.font_size / 2, style.font_size / 2, style.font_size * 1.2f};
  };
  if (unit == "em" || unit == "ic") return style.font_size * (context.style->effective_zoom / style.effective_zoom);
  if (unit == "ex") return measure().x_height;
  if (unit == "ch") return measure().zero_advance;
  if (unit != "lh") return std::nullopt;
  if (style.line_height.type == LineHeight::Type::kNormal) return measure().normal_line_height;
  return style.line_height.value * (style.line_height.type == LineHeight::Type::kNumber ? style.font_size : 1);
}

// https://drafts.csswg.org/css-values-4/#viewport-relative-lengths
std::optional<double> ViewportUnit(std::string_view unit, SizeF viewport) {
  // No toolbar ever slides over the page, so the small, large and dynamic viewports are one.
  if (unit.starts_with('s') || unit.starts_with('l') || unit.starts_with('d')) unit.remove_prefix(1);
  if (unit == "vw" || unit == "vi") return viewport.width / 100.0;
  if (unit == "vh" || unit == "vb") return viewport.height / 100.0;
  if (unit == "vmin") return std::min(viewport.width, viewport.height) / 100.0;
  if (unit == "vmax") return std::max(viewport.width, viewport.height) / 100.0;
  return std::nullopt;
}

// Each axis has its own nearest container, or else the viewport.
// https://drafts.csswg.org/css-conditional-5/#container-lengths
std::optional<double> ContainerUnit(std::string_view unit, const ValueContext& context) {
  if (!unit.starts_with("cq")) return std::nullopt;
  SizeF size = context.viewport;
  for (const QueryContainer& container : context.parent->query_containers) {
    if (container.size && container.type >= ContainerType::kInlineSize) size.width = container.size->width;
    if (container.size && container.type == ContainerType::kSize) size.height = container.size->height;
  }
  return ViewportUnit("v" + std::string(unit.substr(2)), size);
}

}  // namespace

std::optional<Quantity> OneOfUnit(std::string_view unit, const ValueContext& context) {
  const std::string name = ToAsciiLower(unit);
  for (const AbsoluteUnit& absolute : kAbsoluteUnits) {
    if (absolute.name != name) continue;
    const double zoom = absolute.type == Quantity::Type::kLength ? context.style->effective_zoom : 1;
    return Quantity{.type = absolute.type, .value = absolute.size * zoom};
  }
  return FontRelativeUnit(name, context)
      .or_else([&] { return ViewportUnit(name, context.viewport); })
      .or_else([&] { return ContainerUnit(name, context); })
      .transform([](double px) { return Quantity{.type = Quantity::Type::kLength, .value = px}; });
}

}  // namespace bulkhead::css
