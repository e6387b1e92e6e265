#include "renderer_process/layout/page_breaks.h"

#include <algorithm>
#include <set>

#include "renderer_process/layout/tree/box.h"

namespace bulkhead::layout {
namespace {

// Something that a page should not end inside. Lines that are set tight overlap, so only their cores count.
struct Unbroken {
  float top;
  float core_top;
  float core_bottom;
  float bottom;
};

bool ForcesPageBreak(css::BreakRule rule) { return rule >= css::BreakRule::kPage; }

struct BreakHints {
  void Collect(const Fragment& root, float page_height) {
    std::vector<std::pair<const Fragment*, float>> pending = {{&root, 0.0f}};
    while (!pending.empty()) {
      const auto [fragment, top] = pending.back();
      pending.pop_back();
      const css::ComputedStyle& style = fragment->box->Style();
      const float bottom = top + fragment->height.ToFloat();
      if (ForcesPageBreak(style.break_before)) forced.insert(top - std::max(0.0f, fragment->margin.top.ToFloat()));
      if (ForcesPageBreak(style.break_after)) forced.insert(bottom);
      const bool avoids =
          style.break_inside == css::BreakRule::kAvoid || style.break_inside == css::BreakRule::kAvoidPage;
      if (avoids || fragment->box->Kind() == BoxKind::kReplaced || style.display == css::Display::kTableRow)
        Add(top, bottom, 0, page_height);
      for (const LineItem& item : fragment->items) {
        if (item.type != LineItem::Type::kText) continue;
        const RectF rect = item.rect.ToFloat();
        Add(top + rect.y, top + rect.Bottom(), rect.height / 5, page_height);
      }
      // What is scrolled out of sight has no say.
      if (fragment != &root && fragment->box->IsScrollContainer() && bottom - top <= page_height) {
        Add(top, bottom, 0, page_height);
        continue;
      }
      for (const ChildFragment& child : fragment->children)
        pending.emplace_back(child.fragment.Get(), top + child.offset.y.ToFloat());
    }
  }

  void Add(float top, float bottom, float slack, float page_height) {
    if (bottom > top && bottom - top <= page_height) unbroken.push_back({top, top + slack, bottom - slack, bottom});
  }

  // Afterwards they are sorted, and no two overlap.
  void Merge() {
    std::ranges::sort(unbroken, {}, &Unbroken::core_top);
    std::vector<Unbroken> merged;
    for (Unbroken next : unbroken) {
      if (!merged.empty() && next.core_top < merged.back().core_bottom) {
        merged.back().core_bottom = std::max(merged.back().core_bottom, next.core_bottom);
        merged.back().bottom = std::max(merged.back().bottom, next.bottom);
        continue;
      }
      if (!merged.empty() && next.top < merged.back().bottom) {
        next.top = merged.back().bottom = (merged.back().core_bottom + next.core_top) / 2;
      }
      merged.push_back(next);
    }
    unbroken = std::move(merged);
  }

  std::vector<Unbroken> unbroken;
  std::set<float> forced;
};

}  // namespace

std::vector<float> FindPageBreaks(const Fragment& root, float document_height, float page_height) {
  BreakHints hints;
  hints.Collect(root, page_height);
  hints.Merge();
  std::vector<float> breaks = {0};
  do {
    const float top = breaks.back();
    float end = std::min(top + page_height, document_height);
    // A forced break makes no page that has only margins on it, before or after.
    const auto first = std::ranges::upper_bound(hints.unbroken, top, {}, &Unbroken::core_bottom);
    const auto forced = hints.forced.upper_bound(first == hints.unbroken.end() ? end : std::max(top, first->core_top));
    if (first != hints.unbroken.end() && forced != hints.forced.end() && *forced <= end &&
        *forced < hints.unbroken.back().core_bottom) {
      end = *forced;
    } else if (const auto cut = std::ranges::upper_bound(hints.unbroken, end, {}, &Unbroken::bottom);
               end < document_height && cut != hints.unbroken.end() && cut->top < end && cut->top > top + 1) {
      end = cut->top;
    }
    breaks.push_back(end);
  } while (breaks.back() < document_height && breaks.back() > breaks[breaks.size() - 2]);
  return breaks;
}

}  // namespace bulkhead::layout
