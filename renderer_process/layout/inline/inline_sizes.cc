#include "renderer_process/layout/inline/inline_sizes.h"

#include "renderer_process/layout/box_model.h"
#include "renderer_process/layout/inline/line_width.h"
#include "renderer_process/layout/intrinsic_sizes.h"
#include "renderer_process/layout/style_font.h"

namespace bulkhead::layout {
namespace {

// Sets the content twice over: on lines that break wherever they may, and on lines that break only where they must.
class FlowMeasurer {
 public:
  FlowMeasurer(Box& container, const ConstraintSpace& space) : container_(container), space_(space) {}

  MinMax Measure() {
    if (container_.HasInlineChildren()) {
      narrow_ = wide_ = LineWidth(Resolve(container_.Style().text_indent, 0));
      for (const InlineItem& item : InlineContentOf(container_)->items) Add(item);
    } else {
      for (Box& child : ChildrenOf(container_)) {
        if (child.IsOutOfFlow() || child.IsOutsideMarker()) continue;
        child.IsFloating() ? AddFloat(child) : AddBlock(child);
      }
    }
    EndWideLine();
    sizes_.max = std::max(sizes_.min, sizes_.max);
    return sizes_;
  }

 private:
  void Add(const InlineItem& item) {
    using Type = InlineItem::Type;
    // The boxes that close right after a forced break end on its line.
    if (item.type != Type::kClose && std::exchange(follows_forced_break_, false)) {
      EndWideLine();
      Clear(css::Clear::kBoth);
    }
    if (item.can_break_before) EndNarrowLine();
    switch (item.type) {
      case Type::kText: return AddText(item);
      case Type::kTab:
        narrow_.AddBox(TabWidth(item, container_, narrow_.Full()));
        return wide_.AddBox(TabWidth(item, container_, wide_.Full()));
      case Type::kOpen:
      case Type::kClose: narrow_.AddEdge(EdgeWidth(item, 0)); return wide_.AddEdge(EdgeWidth(item, 0));
      case Type::kAtomic: {
        const MinMax sizes = Contribution(*item.box, space_);
        narrow_.AddBox(sizes.min);
        return wide_.AddBox(sizes.max);
      }
      case Type::kForcedBreak: follows_forced_break_ = true; return;
      case Type::kFloat: return AddFloat(*item.box);
      case Type::kBlock: return AddBlock(*item.box);
      case Type::kOutOfFlow: return;
    }
  }

  void AddText(const InlineItem& item) {
    const css::ComputedStyle& style = item.box->Style();
    const bool breaks_anywhere = style.WrapsLines() && (style.overflow_wrap == css::OverflowWrap::kAnywhere ||
                                                        style.word_break == css::WordBreak::kBreakWord);
    if (breaks_anywhere) EndNarrowLine();
    // There the average character stands for the widest.
    narrow_.AddText(
        item, breaks_anywhere && item.HasWord() ? item.word_width / (item.word_end - item.start) : item.word_width);
    wide_.AddText(item, item.word_width);
    // Preserved spaces hang only at a soft break.
    if (!style.CollapsesSpaces()) wide_ends_in_kept_spaces_ = item.word_end < item.end;
  }

  void AddFloat(Box& box) {
    if (box.UsedClear() != css::Clear::kNone) {
      sizes_.max = std::max(sizes_.max, wide_.Trimmed() + left_floats_ + right_floats_);
      Clear(box.UsedClear());
    }
    const MinMax sizes = Contribution(box, space_);
    sizes_.min = std::max(sizes_.min, sizes.min);
    (box.FloatsLeft() ? left_floats_ : right_floats_) += sizes.max.NonNegative();
  }

  void AddBlock(Box& box) {
    EndWideLine();
    Clear(box.IsFormattingRoot() ? box.UsedClear() : css::Clear::kBoth);
    const MinMax sizes = Contribution(box, space_);
    sizes_.Encompass({sizes.min, sizes.max + left_floats_ + right_floats_});
    Clear(css::Clear::kBoth);
  }

  void Clear(css::Clear clear) {
    if (clear == css::Clear::kLeft || clear == css::Clear::kBoth) left_floats_ = 0;
    if (clear == css::Clear::kRight || clear == css::Clear::kBoth) right_floats_ = 0;
  }

  void EndNarrowLine() {
    sizes_.min = std::max(sizes_.min, narrow_.Trimmed());
    narrow_ = LineWidth();
  }

  void EndWideLine() {
    EndNarrowLine();
    const LayoutUnit width = std::exchange(wide_ends_in_kept_spaces_, false) ? wide_.Full() : wide_.Trimmed();
    sizes_.max = std::max(sizes_.max, width + left_floats_ + right_floats_);
    wide_ = LineWidth();
  }

  Box& container_;
  const ConstraintSpace& space_;
  MinMax sizes_;
  LineWidth narrow_;
  LineWidth wide_;
  bool wide_ends_in_kept_spaces_ = false;
  bool follows_forced_break_ = false;
  // The floats that stand beside the wide line.
  LayoutUnit left_floats_;
  LayoutUnit right_floats_;
};

}  // namespace

MinMax FlowContentSizes(Box& container, const ConstraintSpace& space) {
  return FlowMeasurer(container, space).Measure();
}

}  // namespace bulkhead::layout
