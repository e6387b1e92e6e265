#include "renderer_process/layout/replaced_layout.h"

#include "renderer_process/layout/fragment_builder.h"
#include "renderer_process/layout/svg/foreign_objects.h"

namespace bulkhead::layout {
namespace {

constexpr int kDefaultObjectWidth = 300;
constexpr int kDefaultObjectHeight = 150;

// All of these are for the content box.
struct ReplacedInputs {
  std::optional<LayoutUnit> width;
  std::optional<LayoutUnit> height;
  MinMax width_limits{0, LayoutUnit::Max()};
  MinMax height_limits{0, LayoutUnit::Max()};
  LayoutUnit stretched_width = 0;  // For content that has a ratio but no size.
};

struct ReplacedSize {
  LayoutUnit width;
  LayoutUnit height;
};

double RatioOf(const Box& box) {
  const css::AspectRatio& declared = box.Style().aspect_ratio;
  const bool use_natural = declared.prefer_natural && box.Replaced().ratio > 0;
  if (!use_natural && declared.width > 0 && declared.height > 0) return double{declared.width} / declared.height;
  return box.Replaced().ratio;
}

// To the nearest unit, so that a ratio that is a little off does not lose one.
LayoutUnit ByRatio(LayoutUnit size, double ratio) { return LayoutUnit::Nearest(size.ToDouble() * ratio); }

ReplacedSize SolveReplacedSize(const Box& box, const ReplacedInputs& in) {
  const ReplacedContent& natural = box.Replaced();
  const double ratio = RatioOf(box);
  const LayoutUnit natural_width = LayoutUnit::From(natural.width.value_or(kDefaultObjectWidth));
  const LayoutUnit natural_height = LayoutUnit::From(natural.height.value_or(kDefaultObjectHeight));
  if (ratio <= 0 || (in.width && in.height)) {
    return {in.width_limits.Clamp(in.width.value_or(natural_width)),
            in.height_limits.Clamp(in.height.value_or(natural_height))};
  }
  if (in.height) {
    const LayoutUnit height = in.height_limits.Clamp(*in.height);
    return {in.width_limits.Clamp(ByRatio(height, ratio)), height};
  }

  LayoutUnit width = in.width.value_or(natural.width ? natural_width : in.stretched_width);
  if (!in.width) {
    // With both sizes `auto`, the limits on the height hold the width too, so that the ratio is kept where it can be.
    width = MinMax{ByRatio(in.height_limits.min, ratio), ByRatio(in.height_limits.max, ratio)}.Clamp(width);
  }
  width = in.width_limits.Clamp(width);
  return {width, in.height_limits.Clamp(ByRatio(width, 1 / ratio))};
}

ReplacedInputs HeightInputs(const Box& box, const ConstraintSpace& space, const BoxEdges& edges) {
  const LayoutUnit insets = edges.Insets().Vertical();
  ReplacedInputs inputs;
  inputs.height =
      space.fixed_block_size ? space.fixed_block_size : ResolveHeight(box, box.Style().height, space, edges);
  if (inputs.height) *inputs.height -= insets;
  if (!space.fixed_block_size) inputs.height_limits = HeightLimits(box, space, edges) + -insets;
  return inputs;
}

}  // namespace

LayoutUnit NaturalWidth(Box& box, const BoxEdges& edges) {
  // No space is known yet, but a percentage height can refer to a parent whose height is in pixels.
  const Box* parent = box.Parent();
  while (parent->LivesOnLines()) parent = parent->Parent();
  ConstraintSpace space;
  if (box.HasPercentHeight() && !box.IsOutOfFlow() && parent->Style().height.IsFixed()) {
    const LayoutUnit insets = ResolveEdges(*parent, 0).Insets().Vertical();
    space.percent_block_size = ToBorderBox(*parent, Resolve(parent->Style().height, 0), insets) - insets;
  }
  return SolveReplacedSize(box, HeightInputs(box, space, edges)).width + edges.Insets().Horizontal();
}

FragmentPtr LayoutReplaced(Box& box, const ConstraintSpace& space) {
  FragmentBuilder builder(box, space);
  const BoxEdges edges = builder.GetEdges();
  const Edges insets = edges.Insets();

  ReplacedInputs inputs = HeightInputs(box, space, edges);
  inputs.width = space.fixed_inline_size ? space.fixed_inline_size : ResolveWidth(box, box.Style().width, space, edges);
  if (inputs.width) *inputs.width -= insets.Horizontal();
  if (!space.fixed_inline_size) inputs.width_limits = WidthLimits(box, space, edges) + -insets.Horizontal();
  inputs.stretched_width = (space.available_inline_size - (edges.margin + insets).Horizontal()).NonNegative();

  const ReplacedSize size = SolveReplacedSize(box, inputs);
  builder->width = size.width + insets.Horizontal();
  builder->height = builder->content_height = size.height + insets.Vertical();
  // These sit on the baseline with their border, where images do with their margin.
  if (box.Role() == BoxRole::kCheckbox || box.Role() == BoxRole::kRadio || box.Role() == BoxRole::kSlider) {
    builder->first_baseline = builder->last_baseline = builder->height;
  }
  if (box.Role() == BoxRole::kColorWell) builder->first_baseline = builder->ContentBox().Bottom() - 4;
  if (box.FirstChild()) LayOutForeignObjects(builder);
  return builder.Finish();
}

}  // namespace bulkhead::layout
