#include "renderer_process/paint/placement_group.h"

#include <algorithm>

#include "renderer_process/dom/element.h"
#include "renderer_process/layout/box_model.h"
#include "renderer_process/paint/compositing.h"

namespace bulkhead::paint {
namespace {

std::array<const css::TransformSteps*, 4> TransformPartsOf(const css::ComputedStyle& style) {
  return {&style.translate, &style.rotate, &style.scale, &style.transform};
}

std::optional<CompositingReason> DirectReasonOf(const layout::Box& layer, const PaintOptions& options) {
  using enum CompositingReason;
  const css::ComputedStyle& style = layer.Style();
  if (layer.HasTransform()) {
    for (const css::TransformSteps* steps : TransformPartsOf(style)) {
      if (std::ranges::any_of(*steps, [](const auto& step) { return step.operation.is_3d; })) return kTransform3d;
    }
  }
  if (layout::Preserves3d(layer)) return kPreserve3d;
  if (style.backface_visibility == css::BackfaceVisibility::kHidden && layout::IsIn3dScene(layer)) {
    return kBackFace;
  }
  if (style.animates_transform && layer.HasTransform()) return kTransformAnimation;
  if (style.animates_opacity) return kOpacityAnimation;
  for (const Atom& name : style.will_change) {
    if (name == "transform"_name || name == "translate"_name || name == "rotate"_name || name == "scale"_name ||
        name == "opacity"_name || name == "filter"_name) {
      return kWillChange;
    }
  }
  return options.may_scroll && style.position == css::Position::kFixed && layer.placement.container->IsViewport()
             ? std::optional(kFixedPosition)
             : std::nullopt;
}

std::string DebugNameOf(const layout::Box& box) {
  const dom::Element* element = box.GetElement();
  if (!element) return "anonymous box";
  std::string name = element->LocalName().ToUtf8();
  const std::string id = element->AttributeValue("id"_name).ToUtf8();
  const std::string classes = element->AttributeValue("class"_name).ToUtf8();
  if (!id.empty()) name += "#" + id;
  if (id.empty() && !classes.empty()) name += "." + classes.substr(0, classes.find(' '));
  if (box.Pseudo() == css::PseudoElement::kBefore) name += "::before";
  if (box.Pseudo() == css::PseudoElement::kAfter) name += "::after";
  return name;
}

void DescribeTransform(const layout::Box& layer, PointF corner, Compositing& compositing) {
  const css::ComputedStyle& style = layer.Style();
  compositing.box = layer.placement.fragment->BorderBox().ToFloat().GetSize();
  const auto& [position, z] = style.transform_origin;
  const PointF pivot = {position.x.Resolve(compositing.box.width), position.y.Resolve(compositing.box.height)};
  compositing.outer =
      layout::PerspectiveAround(layer) * Matrix4::Translation(corner.x + pivot.x, corner.y + pivot.y, z);
  compositing.inner = Matrix4::Translation(-pivot.x, -pivot.y, -z);
  for (size_t i = 0; i < compositing.transforms.size(); ++i) {
    compositing.transforms[i].painted = css::ResolveTransform(*TransformPartsOf(style)[i], compositing.box);
  }
}

}  // namespace

Group PlacementGroupOf(const layout::Box& layer, layout::Offset origin, const PaintOptions& options,
                       Filters backdrop_filters) {
  const css::ComputedStyle& style = layer.Style();
  const PointF corner = ToPointF({origin.x.Round(), origin.y.Round()});
  Group group{.opacity = style.opacity};
  if (layer.HasTransform()) {
    group.transform = AffineTransform::Translation(corner.x, corner.y) * layout::TransformOf(*layer.placement.fragment);
  }
  const std::optional<CompositingReason> reason =
      backdrop_filters.empty() ? DirectReasonOf(layer, options) : CompositingReason::kBackdropFilter;
  if (!reason) return group;

  Compositing compositing{.reason = *reason,
                          .id = reinterpret_cast<uintptr_t>(layer.GetNode()) + std::to_underlying(layer.Pseudo()),
                          .name = DebugNameOf(layer),
                          .opacity = {style.opacity},
                          .preserves_3d = layout::Preserves3d(layer),
                          .hides_back_face = style.backface_visibility == css::BackfaceVisibility::kHidden,
                          .is_fixed = options.may_scroll && style.position == css::Position::kFixed &&
                                      layer.placement.container->IsViewport(),
                          .backdrop_filters = std::move(backdrop_filters)};
  if (layer.HasTransform()) DescribeTransform(layer, corner, compositing);
  if (options.add_curves && (style.animates_transform || style.animates_opacity))
    options.add_curves(layer, compositing);
  group.compositing = std::make_shared<const Compositing>(std::move(compositing));
  return group;
}

}  // namespace bulkhead::paint
