#include "renderer_process/layout/replaced_layout.h"

#include "renderer_process/layout/fragment_builder.h"
#include "renderer_process/layout/svg/foreign_objects.h"

namespace bulkhead::layout {
namespace {

constexpr int kDefaultObjectWidth = 300;
constexpr int kDefaultObjectHeight = 150;

// What is asked of one axis of the border box.
struct SizeRequest {
  std::optional<LayoutUnit> size = {};
  MinMax limits = {0, LayoutUnit::Max()};
};

// Keywords that refer to the content come back here, so they are left out while the other axis is being found.
SizeRequest RequestAlong(BoxSizer& sizer, Axis axis, bool has_keywords) {
  if (sizer.Fixed(axis)) return {sizer.Fixed(axis)};
  const auto resolve = [&](const css::Length& length) {
    return has_keywords ? sizer.Resolve(axis, length) : sizer.ResolveExtrinsic(axis, length);
  };
  const AxisStyle style = sizer.Style(axis);
  const MinMax limits = {resolve(style.Min()).value_or(0), resolve(style.Max()).value_or(LayoutUnit::Max())};
  return {resolve(style.Size()).transform([&](LayoutUnit size) { return limits.Clamp(size); }), limits};
}

Offset SolveReplacedSize(const BoxSizer& sizer, const SizeRequest& width, const SizeRequest& height) {
  const ReplacedContent& content = sizer.GetBox().Replaced();
  const auto is_horizontal = [&](Axis axis) {
    return (axis == kInlineAxis) != css::IsVertical(sizer.Space().writing_mode);
  };
  const auto has_natural = [&](Axis axis) {
    return (is_horizontal(axis) ? content.width : content.height).has_value();
  };
  const auto natural = [&](Axis axis) {
    return sizer.Insets(axis) + LayoutUnit::From(is_horizontal(axis) ? content.width.value_or(kDefaultObjectWidth)
                                                                     : content.height.value_or(kDefaultObjectHeight));
  };
  if (!sizer.HasRatio() || (width.size && height.size)) {
    return {width.limits.Clamp(width.size.value_or(natural(kInlineAxis))),
            height.limits.Clamp(height.size.value_or(natural(kBlockAxis)))};
  }
  if (height.size) return {width.limits.Clamp(sizer.Transfer(kInlineAxis, *height.size)), *height.size};

  LayoutUnit used = width.size.value_or(natural(kInlineAxis));
  if (!width.size) {
    if (!has_natural(kInlineAxis)) {
      const LayoutUnit unknown = sizer.Style(kInlineAxis).Size().HasPercent() ? used : sizer.Insets(kInlineAxis);
      used = has_natural(kBlockAxis) ? sizer.Transfer(kInlineAxis, natural(kBlockAxis))
                                     : sizer.Filling(kInlineAxis).value_or(unknown);
    }
    // With both sizes `auto`, the limits on the height hold the width too, so that the ratio is kept where it can be.
    const MinMax transferred = {sizer.Transfer(kInlineAxis, height.limits.min),
                                sizer.Transfer(kInlineAxis, height.limits.max)};
    used = width.limits.Clamp(transferred.Clamp(used));
  }
  return {used, height.limits.Clamp(sizer.Transfer(kBlockAxis, used))};
}

}  // namespace

Offset UsedReplacedSize(BoxSizer& sizer) {
  return SolveReplacedSize(sizer, RequestAlong(sizer, kInlineAxis, true), RequestAlong(sizer, kBlockAxis, true));
}

LayoutUnit AutomaticReplacedSize(BoxSizer& sizer, Axis axis) {
  const SizeRequest other = RequestAlong(sizer, OtherAxis(axis), /*has_keywords=*/false);
  return axis == kInlineAxis ? SolveReplacedSize(sizer, {}, other).x : SolveReplacedSize(sizer, other, {}).y;
}

FragmentPtr LayoutReplaced(Box& box, const ConstraintSpace& space) {
  FragmentBuilder builder(box, space);
  BoxSizer sizer = builder.Sizer();
  const Offset size = UsedReplacedSize(sizer);
  builder->width = size.x;
  builder->height = builder->content_height = size.y;
  // These sit on the baseline with their border, where images do with their margin.
  if (box.Role() == BoxRole::kCheckbox || box.Role() == BoxRole::kRadio || box.Role() == BoxRole::kSlider) {
    builder->first_baseline = builder->last_baseline = builder->line_baseline = builder->height;
  }
  if (box.Role() == BoxRole::kColorWell)
    builder->first_baseline = builder->line_baseline = builder->ContentBox().Bottom() - 4;
  if (box.FirstChild()) LayOutForeignObjects(builder);
  return builder.Finish();
}

}  // namespace bulkhead::layout
