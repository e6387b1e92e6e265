#include "renderer_process/css/cascade/restyle.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "renderer_process/css/style_animator.h"
#include "renderer_process/css/style_flags.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/flat_tree.h"

namespace bulkhead::css {
namespace {

// Absent if every value is the same.
std::optional<Stage> CompareStyleSets(const StyleSet& before, const StyleSet& after) {
  std::optional<Stage> stage;
  for (size_t i = 0; i < before.styles.size(); ++i) {
    const ComputedStyle* old_style = before.styles[i].Get();
    const ComputedStyle* new_style = after.styles[i].Get();
    if (!old_style != !new_style) return Stage::kBoxTree;
    if (!old_style || HaveSameValues(*old_style, *new_style)) continue;
    stage = std::max(stage.value_or(Stage::kNone), StageOfChange(*old_style, *new_style));
  }
  return stage;
}

// How an element's new style differs from its old one, as its children see it.
enum class ParentChange : uint8_t { kNone, kOwnValues, kInheritedValues };

ParentChange ChangeForChildren(const ComputedStyle& before, const ComputedStyle& after) {
  const bool passes_on_the_same = before.InheritedStyle::operator==(after) && before.display == after.display &&
                                  before.original_display == after.original_display &&
                                  before.blockifies_children == after.blockifies_children;
  return passes_on_the_same ? ParentChange::kOwnValues : ParentChange::kInheritedValues;
}

class RestyleWalk {
 public:
  RestyleWalk(dom::Document& document, StyleResolver& resolver, StyleClient* client)
      : resolver_(resolver),
        client_(client),
        animator_(StyleAnimator::Of(document)),
        matcher_(SelectorMatcher::ForStyle(document)) {}

  void Run(dom::Document& document, KeyMask rematches) {
    levels_.push_back({.next = document.FirstChild(), .rematches = rematches});
    while (true) {
      if (dom::Element* element = NextToVisit(levels_.back())) {
        Visit(*element, levels_.back());
        continue;
      }
      levels_.pop_back();
      if (levels_.empty()) return;
      resolver_.Ancestors().Pop();
    }
  }

 private:
  // The children of one element, and what they all have to redo.
  struct Level {
    dom::Node* next;
    const ComputedStyle* parent_style = nullptr;
    KeyMask rematches = 0;
    ParentChange parent_change = ParentChange::kNone;
    bool positions_changed = false;
    bool parent_is_new = false;

    bool VisitsAll() const { return rematches != 0 || parent_change != ParentChange::kNone || positions_changed; }
  };

  static dom::Element* NextToVisit(Level& level) {
    const bool visits_all = level.VisitsAll();
    dom::Node* node = level.next;
    while (node && !(node->IsElement() && (visits_all || HasStyleFlag(*node, kDirtyFlags)))) {
      node = dom::flat_tree::NextSibling(*node);
    }
    level.next = node ? dom::flat_tree::NextSibling(*node) : nullptr;
    return static_cast<dom::Element*>(node);
  }

  bool HasAnyKey(const dom::Element& element, KeyMask wanted) const {
    if (wanted == 0 || wanted == kEveryKey) return wanted != 0;
    KeyMask mask = 0;
    resolver_.Rules().Keys().ForEachName(element, [&](uint32_t key) { mask |= MaskOfKey(key); });
    return (mask & wanted) != 0;
  }

  void Visit(dom::Element& element, Level& level) {
    const uint16_t flags = element.StyleFlags();
    element.SetStyleFlags(flags & ~kDirtyFlags);
    ElementStyle& data = ElementStyle::Ensure(element);
    level.positions_changed |= (flags & kLaterPositionsChanged) != 0;
    const bool position_changed = level.positions_changed || (flags & kPositionChanged) != 0;
    Level children = {.next = dom::flat_tree::FirstChild(element),
                      .rematches = level.rematches | std::exchange(data.descendants_to_rematch, 0),
                      .parent_is_new = !data.styles};
    if (position_changed) children.rematches |= resolver_.Rules().Features().ForPosition().descendants;

    bool needs_styles =
        std::exchange(data.needs_animating, false) || level.parent_change == ParentChange::kInheritedValues ||
        (level.parent_change == ParentChange::kOwnValues && data.styles && data.styles->Own().inherits_explicitly);
    if (!data.styles || position_changed || (flags & kNeedsRematch) != 0 || HasAnyKey(element, level.rematches)) {
      MatchPtr matched = resolver_.Match(element, matcher_, &resolver_.Ancestors());
      needs_styles |= !data.styles || matched != data.matched;
      data.matched = std::move(matched);
    }
    if (needs_styles || root_font_changed_) children.parent_change = UpdateStyles(element, data, level);
    children.parent_style = &data.styles->Own();
    if (!level.parent_style) root_font_changed_ = resolver_.SetRootStyle(*children.parent_style);
    if (root_font_changed_) children.parent_change = ParentChange::kInheritedValues;

    if (children.parent_style->display == Display::kNone) {
      if (children.parent_change != ParentChange::kNone) ForgetDescendantStyles(element);
    } else if (children.next && (children.VisitsAll() || (flags & kChildNeedsUpdate) != 0)) {
      resolver_.Ancestors().Push(element, resolver_.Rules().Keys());
      levels_.push_back(children);
    }
  }

  // If no value changed the element keeps the old styles, which layout's caches know.
  ParentChange UpdateStyles(dom::Element& element, ElementStyle& data, const Level& level) {
    StyleSetPtr styles = resolver_.Resolve(data.matched, level.parent_style);
    if (animator_) styles = animator_->Animate(element, std::move(styles), level.parent_style, resolver_);
    const std::optional<Stage> stage = data.styles ? Compare(data.styles, styles) : Stage::kBoxTree;
    if (!stage) return ParentChange::kNone;
    const ParentChange change =
        data.styles ? ChangeForChildren(data.styles->Own(), styles->Own()) : ParentChange::kInheritedValues;
    data.styles = std::move(styles);
    if (client_ && !level.parent_is_new) client_->StyleChanged(element, *stage);
    return change;
  }

  // Elements that share a style tend to change alike.
  std::optional<Stage> Compare(const StyleSetPtr& before, const StyleSetPtr& after) {
    if (before == after) return std::nullopt;
    auto* known =
        std::ranges::find_if(comparisons_, [&](const auto& c) { return c.before == before && c.after == after; });
    if (known == comparisons_.end()) {
      known = &comparisons_[next_comparison_++ % comparisons_.size()];
      *known = {before, after, CompareStyleSets(*before, *after)};
    }
    return known->stage;
  }

  struct StyleComparison {
    StyleSetPtr before;
    StyleSetPtr after;
    std::optional<Stage> stage;
  };

  StyleResolver& resolver_;
  StyleClient* client_;
  StyleAnimator* animator_;
  SelectorMatcher matcher_;
  std::vector<Level> levels_;
  bool root_font_changed_ = false;
  std::array<StyleComparison, 16> comparisons_;
  size_t next_comparison_ = 0;
};

}  // namespace

void Restyle(dom::Document& document, StyleResolver& resolver, StyleClient* client, KeyMask rematches) {
  document.SetStyleFlags(document.StyleFlags() & ~kDirtyFlags);
  RestyleWalk(document, resolver, client).Run(document, rematches);
}

}  // namespace bulkhead::css
