#include "renderer_process/layout/columns/column_breaks.h"

#include <algorithm>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {
namespace {

bool AvoidsBreak(css::BreakRule rule) { return rule == css::BreakRule::kAvoid || rule == css::BreakRule::kAvoidColumn; }

bool CanBreakInside(const Fragment& fragment, LayoutUnit tall) {
  const Box& box = *fragment.box;
  const css::ComputedStyle& style = box.Style();
  const bool is_decorated =
      fragment.border != Edges{} || style.Resolve(style.background_color).a > 0 || !style.background_image.empty();
  return box.Kind() != BoxKind::kReplaced && box.Kind() != BoxKind::kTableRow && !box.IsControl() &&
         !box.IsTurnedFrom(box.Parent()->GetWritingMode()) && !box.ClipsOverflow() && !box.HasTransform() &&
         !style.HasColumns() && !AvoidsBreak(style.break_inside) && (!is_decorated || fragment.height > tall);
}

// Appends the pieces of the content of `fragment`, which is at `top`, in any order.
void CollectPieces(const Fragment& fragment, LayoutUnit top, LayoutUnit tall, std::vector<Unbreakable>& out) {
  // Two lines stay together at each end of a paragraph, as the initial `orphans` and `widows` ask.
  const std::vector<MinMax>& lines = fragment.lines;
  for (size_t index = 0; index < lines.size(); ++index) {
    if (index == 1 || (index > 0 && index + 1 == lines.size())) {
      out.back().bottom = top + lines[index].max;
    } else {
      out.push_back({top + lines[index].min, top + lines[index].max});
    }
  }

  const css::ComputedStyle* previous = nullptr;
  LayoutUnit previous_bottom;
  for (const auto& [child, offset] : fragment.children) {
    const Box& box = *child->box;
    if (box.IsInlineLevel() || box.IsOutOfFlow() || box.IsOutsideMarker()) continue;
    const css::ComputedStyle& style = box.Style();
    const Unbreakable whole = {top + offset.y, top + offset.y + child->height, false, box.SpansColumns()};
    const size_t first = out.size();
    if (!whole.spans_columns && CanBreakInside(*child, tall)) CollectPieces(*child, whole.top, tall, out);
    if (out.size() == first) out.push_back(whole);

    // Its edges go with what is nearest to them.
    const std::span<Unbreakable> own = std::span(out).subspan(first);
    Unbreakable& highest = *std::ranges::min_element(own, {}, &Unbreakable::top);
    LayoutUnit& bottom = std::ranges::max_element(own, {}, &Unbreakable::bottom)->bottom;
    highest.top = std::min(highest.top, whole.top);
    bottom = std::max(bottom, whole.bottom);
    highest.forces_break_before |=
        style.break_before == css::BreakRule::kColumn || (previous && previous->break_after == css::BreakRule::kColumn);
    if (previous && !highest.forces_break_before && !whole.spans_columns &&
        (AvoidsBreak(style.break_before) || AvoidsBreak(previous->break_after))) {
      highest.top = std::min(highest.top, previous_bottom - LayoutUnit::Epsilon());
    }
    previous = whole.spans_columns ? nullptr : &style;
    previous_bottom = whole.bottom;
  }
}

}  // namespace

std::vector<Unbreakable> FindUnbreakables(const Fragment& container, LayoutUnit tall) {
  std::vector<Unbreakable> pieces;
  CollectPieces(container, 0, tall, pieces);
  std::ranges::stable_sort(pieces, {}, &Unbreakable::top);
  std::vector<Unbreakable> merged;
  for (const Unbreakable& piece : pieces) {
    if (merged.empty() || piece.top >= merged.back().bottom || piece.spans_columns || merged.back().spans_columns) {
      merged.push_back(piece);
    } else {
      merged.back().bottom = std::max(merged.back().bottom, piece.bottom);
    }
  }
  return merged;
}

std::vector<size_t> FillColumns(std::span<const Unbreakable> pieces, LayoutUnit height) {
  std::vector<size_t> starts = {0};
  for (size_t index = 1; index < pieces.size(); ++index) {
    if (pieces[index].forces_break_before || pieces[index].bottom - pieces[starts.back()].top > height)
      starts.push_back(index);
  }
  return starts;
}

LayoutUnit BalancedHeight(std::span<const Unbreakable> pieces, int count) {
  LayoutUnit enough = pieces.back().bottom - pieces.front().top;
  const size_t allowed = std::max<size_t>(count, FillColumns(pieces, enough).size());
  LayoutUnit least = enough / static_cast<int64_t>(allowed);
  for (const Unbreakable& piece : pieces) least = std::max(least, piece.bottom - piece.top);
  while (least < enough) {
    const LayoutUnit middle = least + (enough - least) / 2;
    FillColumns(pieces, middle).size() <= allowed ? enough = middle : least = middle + LayoutUnit::Epsilon();
  }
  return least;
}

}  // namespace bulkhead::layout
