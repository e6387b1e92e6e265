#include "renderer_process/layout/box_sizer.h"

#include <algorithm>

#include "renderer_process/layout/intrinsic_sizes.h"
#include "renderer_process/layout/layout_box.h"
#include "renderer_process/layout/replaced_layout.h"
#include "renderer_process/layout/table/table_layout.h"
#include "renderer_process/layout/turned_fragments.h"

namespace bulkhead::layout {

BoxSizer::BoxSizer(Box& box, const ConstraintSpace& space) : BoxSizer(box, space, ResolveEdges(box, space)) {
  may_lay_out_ = true;
}

BoxSizer::BoxSizer(Box& box, const ConstraintSpace& space, const BoxEdges& edges)
    : box_(box), space_(space), edges_(edges) {
  if (box.IsOrthogonalTo(space.writing_mode)) turned_space_ = InOwnAxes(box, space);
  const css::AspectRatio& declared = box.Style().aspect_ratio;
  if (box.Kind() == BoxKind::kReplaced) ratio_ = box.Replaced().ratio;
  if (declared.width > 0 && declared.height > 0 && !(declared.prefer_natural && ratio_ > 0)) {
    ratio_ = double{declared.width} / declared.height;
    ratio_includes_insets_ = !declared.prefer_natural && box.Style().box_sizing == css::BoxSizing::kBorderBox;
  }
  if (ratio_ > 0 && css::IsVertical(space.writing_mode)) ratio_ = 1 / ratio_;
}

// https://drafts.csswg.org/css-sizing-3/#cyclic-percentage-contribution
std::optional<LayoutUnit> BoxSizer::PercentBasis(Axis axis) const {
  if (axis != LineAxis()) return OwnSpace().percent_block_size;
  return OwnSpace().is_measuring ? std::nullopt : std::optional(OwnSpace().percent_inline_size);
}

std::optional<LayoutUnit> BoxSizer::Filling(Axis axis) const {
  const ConstraintSpace& own = OwnSpace();
  std::optional<LayoutUnit> room = own.available_block_size ? own.available_block_size : own.percent_block_size;
  if (axis == LineAxis()) room = own.is_measuring ? std::nullopt : std::optional(own.available_inline_size);
  if (!room) return std::nullopt;
  return std::max(*room - Margins(axis), Insets(axis));
}

std::optional<LayoutUnit> BoxSizer::Resolve(Axis axis, const css::Length& length) {
  if (length.IsAuto() || length.IsNone()) return std::nullopt;
  if (length.IsKeyword()) return ResolveKeyword(axis, length.type);
  const std::optional<LayoutUnit> size = ResolveIfDefinite(length, PercentBasis(axis));
  if (!size) return std::nullopt;
  // Scroll bars take their room from the content box, whatever `box-sizing` says.
  const LayoutUnit gutter =
      box_.HasGutter() ? SumAlong(Turn(kScreenAxes, space_.writing_mode)(box_.GetScrollbars().gutter), axis) : 0;
  return std::max(ToBorderBox(box_, *size, Insets(axis) - gutter), Insets(axis));
}

std::optional<LayoutUnit> BoxSizer::ResolveKeyword(Axis axis, css::Length::Type keyword) {
  using enum css::Length::Type;
  if (keyword == kStretch) return Filling(axis);
  const bool is_known = axis == LineAxis() || content_height_ || may_lay_out_ || box_.Kind() == BoxKind::kReplaced;
  if (keyword == kContent || !is_known) return std::nullopt;
  const MinMax sizes = Content(axis);
  if (keyword != kFitContent || sizes.min == sizes.max) return keyword == kMinContent ? sizes.min : sizes.max;
  return Filling(axis).transform([&](LayoutUnit room) { return sizes.Clamp(room); });
}

MinMax BoxSizer::Limits(Axis axis) {
  const AxisStyle style = Style(axis);
  std::optional<LayoutUnit> min = Resolve(axis, style.Min());
  if (!min && style.Min().HasPercent()) min = ToBorderBox(box_, layout::Resolve(style.Min(), 0), Insets(axis));
  return {min.value_or(Insets(axis)), Resolve(axis, style.Max()).value_or(LayoutUnit::Max())};
}

std::optional<LayoutUnit> BoxSizer::Definite(Axis axis) {
  if (Fixed(axis)) return Fixed(axis);
  const AxisStyle style = Style(axis);
  const auto resolve = [&](const css::Length& length) { return ResolveExtrinsic(axis, length); };
  const std::optional<LayoutUnit> size = resolve(style.Size());
  if (!size) return std::nullopt;
  return MinMax{resolve(style.Min()).value_or(0), resolve(style.Max()).value_or(LayoutUnit::Max())}.Clamp(*size);
}

LayoutUnit BoxSizer::Stretched(Axis axis, LayoutUnit room) {
  const LayoutUnit size = Limits(axis).Clamp(room - Margins(axis));
  return box_.Kind() == BoxKind::kTable && axis == LineAxis() ? std::max(size, Intrinsic(axis).min) : size;
}

// Cached sizes count percentages of padding as 0, but here their basis may be known.
MinMax BoxSizer::WithPercentPadding(MinMax sizes) const {
  const auto& [top, right, bottom, left] = box_.Style().padding;
  if (!box_.HasEdges() || !(top.HasPercent() || right.HasPercent() || bottom.HasPercent() || left.HasPercent()))
    return sizes;
  return sizes + (SumAlong(edges_.padding, LineAxis()) - ResolveEdges(box_, 0).padding.Horizontal());
}

MinMax BoxSizer::Intrinsic(Axis axis) {
  if (box_.Kind() == BoxKind::kReplaced) return MinMax() + AutomaticReplacedSize(*this, axis);
  if (axis == LineAxis()) {
    const std::optional<LayoutUnit> height = space_.block_size_is_indefinite ? std::nullopt : Definite(OtherAxis(axis));
    return WithPercentPadding(ContentSizes(box_, height));
  }
  if (!content_height_) content_height_ = LayoutBox(box_, space_)->InOwnAxes().content_height;
  return {*content_height_, *content_height_};
}

MinMax BoxSizer::Content(Axis axis) {
  if (!HasRatio() || box_.Kind() == BoxKind::kReplaced) return Intrinsic(axis);
  if (axis != LineAxis()) return MinMax() + Transfer(axis, UsedWidth());
  if (const std::optional<LayoutUnit> other = Definite(OtherAxis(axis))) return MinMax() + Transfer(axis, *other);
  const MinMax sizes = Intrinsic(axis);
  const MinMax limits = TransferredLimits(axis);
  return {limits.Clamp(sizes.min), limits.Clamp(sizes.max)};
}

// To the nearest unit, so that a ratio that is a little off does not lose one.
LayoutUnit BoxSizer::Transfer(Axis axis, LayoutUnit other_size) const {
  if (!ratio_includes_insets_) other_size = (other_size - Insets(OtherAxis(axis))).NonNegative();
  const LayoutUnit size = LayoutUnit::Nearest(other_size.ToDouble() * (axis == kInlineAxis ? ratio_ : 1 / ratio_));
  return ratio_includes_insets_ ? std::max(size, Insets(axis)) : size + Insets(axis);
}

MinMax BoxSizer::TransferredLimits(Axis axis) {
  const auto transfer = [&](const css::Length& length, LayoutUnit otherwise) {
    const std::optional<LayoutUnit> limit = ResolveExtrinsic(OtherAxis(axis), length);
    return limit ? Transfer(axis, *limit) : otherwise;
  };
  const AxisStyle other = Style(OtherAxis(axis));
  return {transfer(other.Min(), 0), transfer(other.Max(), LayoutUnit::Max())};
}

// https://drafts.csswg.org/css-sizing-4/#aspect-ratio-minimum
bool BoxSizer::ContentBeatsRatio(Axis axis) const {
  return Style(axis).Min().IsAuto() && !box_.Style().IsScrollContainer();
}

MinMax BoxSizer::AutomaticLineSizes() {
  const Axis axis = LineAxis();
  if (const std::optional<LayoutUnit> other = HasRatio() ? Definite(OtherAxis(axis)) : std::nullopt)
    return MinMax() + std::max(Transfer(axis, *other), ContentBeatsRatio(axis) ? Intrinsic(axis).min : 0);
  std::optional<LayoutUnit> size = Filling(axis);
  if (!size) return Content(axis);
  if (box_.Kind() == BoxKind::kTable) {
    size = WithPercentPadding(TableContentSizes(box_, TableMeasure::kForItself)).Clamp(*size);
  } else if (OwnSpace().shrink_to_fit || box_.IsControl() || box_.Role() == BoxRole::kLegend) {
    size = Intrinsic(axis).Clamp(*size);
  }
  return MinMax() + (HasRatio() ? TransferredLimits(axis).Clamp(*size) : *size);
}

MinMax BoxSizer::LineSizes() {
  const Axis axis = LineAxis();
  if (Fixed(axis)) return MinMax() + *Fixed(axis);
  const std::optional<LayoutUnit> size = Resolve(axis, Style(axis).Size());
  const MinMax sizes = size ? MinMax() + *size : AutomaticLineSizes();
  MinMax limits = Limits(axis);
  if (box_.Kind() == BoxKind::kTable) limits.min = std::max(limits.min, Intrinsic(axis).min);
  return {limits.Clamp(sizes.min), limits.Clamp(sizes.max)};
}

std::optional<LayoutUnit> BoxSizer::KnownHeight(LayoutUnit width) {
  // A cell's height is a minimum for its row, which the table applies.
  if (space_.fixed_block_size || space_.block_size_is_indefinite || box_.IsTableCell()) return space_.fixed_block_size;
  std::optional<LayoutUnit> height = Resolve(kBlockAxis, Style(kBlockAxis).Size());
  if (!height && HasRatio()) height = Transfer(kBlockAxis, width);
  if (!height) return std::nullopt;
  return Limits(kBlockAxis).Clamp(*height);
}

LayoutUnit BoxSizer::UsedHeight(LayoutUnit width, LayoutUnit content_height) {
  if (space_.fixed_block_size || box_.IsTableCell()) return space_.fixed_block_size.value_or(content_height);
  content_height_ = content_height;
  std::optional<LayoutUnit> height = Resolve(kBlockAxis, Style(kBlockAxis).Size());
  if (!height && HasRatio())
    height = std::max(Transfer(kBlockAxis, width), ContentBeatsRatio(kBlockAxis) ? content_height : 0);
  return Limits(kBlockAxis).Clamp(height.value_or(content_height));
}

}  // namespace bulkhead::layout
