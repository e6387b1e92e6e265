#include "renderer_process/layout/caret_geometry.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "renderer_process/dom/document.h"
#include "renderer_process/layout/geometry.h"
#include "renderer_process/layout/hit_test.h"
#include "renderer_process/layout/layout_engine.h"
#include "renderer_process/layout/placement.h"
#include "renderer_process/layout/style_font.h"
#include "renderer_process/layout/text_on_lines.h"

namespace bulkhead::layout {
namespace {

using dom::BoundaryPoint;

LayoutUnit MiddleOf(const LayoutRect& rect) { return rect.y + rect.height / 2; }
LayoutUnit GapTo(LayoutUnit at, LayoutUnit min, LayoutUnit max) { return std::max(min - at, at - max).NonNegative(); }

// The caret goes before or after it, and never inside.
bool IsOpaqueToCaret(const Box& box) { return box.Kind() == BoxKind::kReplaced || box.IsControl(); }

bool HoldsCaret(const LineItem& item) {
  if (item.type == LineItem::Type::kText || item.type == LineItem::Type::kLineBreak)
    return item.box->IsPrincipal() || SourceOfText(*item.box);
  return item.type == LineItem::Type::kAtomic && item.box->IsPrincipal();
}

std::optional<Caret> CaretInText(const Box& box, uint32_t offset) {
  const TextOnLines lines(*SourceOfText(box));
  if (lines.Items().empty()) return std::nullopt;
  const LineItem* found = lines.Items().front();
  for (const LineItem* item : lines.Items()) {
    if (lines.OffsetsOf(*item).first > offset) break;
    found = item;
    if (lines.OffsetsOf(*item).first == offset) break;
  }
  return Caret{&LineContainerOf(box), lines.RectOf(*found, offset, offset)};
}

// At the start of the first thing in `root` that shows, or at the end of the last.
std::optional<Caret> CaretAtEdgeOf(const Box& root, bool is_end) {
  std::optional<Caret> caret;
  for (const Box* box = &root; box && (is_end || !caret);) {
    const bool is_leaf = IsOpaqueToCaret(*box) || box->Kind() == BoxKind::kLineBreak;
    if (box->IsPrincipal() && box->Kind() == BoxKind::kText) {
      if (const std::optional<Caret> in_text = CaretInText(*box, is_end ? UINT32_MAX : 0)) caret = in_text;
    } else if (is_leaf && box->IsPrincipal() && IsPlaced(*box)) {
      const LayoutRect rect = BoundsOf(RectsInContainer(*box));
      caret = {box->placement.container, {is_end != box->IsRtl() ? rect.Right() : rect.x, rect.y, 0, rect.height}};
    }
    box = is_leaf ? box->NextSkippingChildren(&root) : box->Next(&root);
  }
  return caret;
}

std::optional<Caret> CaretInEmptyBox(const Box& box) {
  const Box& container = LineContainerOf(box);
  if (!container.placement.fragment) return std::nullopt;
  const LayoutUnit height = FontOf(box.Style()).Metrics().Height();
  LayoutRect rect = container.placement.fragment->ContentBox();
  if (box.LivesOnLines() && IsPlaced(box)) {
    rect = BoundsOf(RectsInContainer(box));
  } else if (!container.placement.fragment->items.empty()) {
    rect = container.placement.fragment->items.front().rect;
  }
  return Caret{&container, {box.IsRtl() ? rect.Right() : rect.x, rect.y, 0, height}};
}

// A run of text, or a box, that a point may be nearest to.
struct CaretTarget {
  LayoutRect rect;  // In the axes of its lines.
  const Box* box;
  const LineItem* item;
};

// The nearest line counts first, and then the nearest thing on that line.
std::optional<CaretTarget> NearestTarget(const Fragment& fragment, Offset point, const Box* within) {
  const Turn to_line(kScreenAxes, fragment.space.writing_mode);
  point = to_line(point);
  std::vector<CaretTarget> targets;
  for (const LineItem& item : fragment.items) {
    const Box* above = within ? item.box : nullptr;
    while (above && above != within && above != fragment.box) above = above->Parent();
    if (HoldsCaret(item) && above == within) targets.push_back({to_line(item.rect), item.box, &item});
  }
  for (const auto& [child, offset] : fragment.children) {
    const Box& box = *child->box;
    if (within || box.IsInlineLevel() || box.IsOutOfFlow() || box.Pseudo() != css::PseudoElement::kNone) continue;
    if (child->height > 0 || !child->children.empty())
      targets.push_back({to_line(child->BorderBox().Moved(offset)), &box, nullptr});
  }
  if (targets.empty()) return std::nullopt;
  const LayoutRect line = std::ranges::min(targets, {}, [&](const CaretTarget& target) {
                            return GapTo(point.y, target.rect.y, target.rect.Bottom() - LayoutUnit::Epsilon());
                          }).rect;
  return std::ranges::min(targets, {}, [&](const CaretTarget& target) {
    const LayoutRect& rect = target.rect;
    const bool is_on_line =
        GapTo(MiddleOf(rect), line.y, line.Bottom()) == 0 || GapTo(MiddleOf(line), rect.y, rect.Bottom()) == 0;
    return std::pair(!is_on_line, GapTo(point.x, rect.x, rect.Right()));
  });
}

// `point` is in the document. If `start` is an inline box, only what it holds counts.
BoundaryPoint PositionIn(const Box& start, Offset point) {
  const Box* box = &LineContainerOf(start);
  for (const Box* within = start.LivesOnLines() ? &start : nullptr; box->placement.fragment; within = nullptr) {
    // This undoes translation and scaling.
    constexpr int kProbe = 1024;
    const LayoutRect probe = ContentToDocument(*box, {0, 0, kProbe, kProbe});
    if (probe.IsEmpty()) break;
    const Offset local = {(point.x - probe.x).Scaled(kProbe / probe.width.ToDouble()),
                          (point.y - probe.y).Scaled(kProbe / probe.height.ToDouble())};
    const std::optional<CaretTarget> target = NearestTarget(*box->placement.fragment, local, within);
    if (!target && within) box = within;
    if (!target) break;
    const LayoutUnit along = Turn(kScreenAxes, box->placement.fragment->space.writing_mode)(local).x;
    box = target->box;
    if (dom::Node* source = SourceOfText(*box)) return {source, TextOnLines(*source).OffsetAt(*target->item, local)};
    if (box->IsPrincipal() && (target->item || IsOpaqueToCaret(*box))) {
      const bool is_after =
          box->Kind() != BoxKind::kLineBreak && (along > target->rect.x + target->rect.width / 2) != box->IsRtl();
      return is_after ? BoundaryPoint::After(*box->GetNode()) : BoundaryPoint::Before(*box->GetNode());
    }
  }
  while (!box->IsPrincipal()) box = box->Parent();
  return {box->GetNode(), 0};
}

Offset InDocument(const Box& viewport, double x, double y) {
  return Offset{LayoutUnit::From(x), LayoutUnit::From(y)} + viewport.placement.scroll;
}

}  // namespace

std::optional<Caret> CaretAt(const BoundaryPoint& point) {
  dom::Node& node = *point.node;
  if (!node.IsConnected() || !node.NodeDocument().Host()) return std::nullopt;
  LayoutEngine::From(node.NodeDocument()).UpdateLayout();
  if (const Box* text = TextBoxOf(node)) {
    if (const std::optional<Caret> caret = CaretInText(*text, point.offset)) return caret;
  }
  const dom::Node& parent = node.IsCharacterData() ? *node.Parent() : node;
  const dom::Node* after = node.IsCharacterData() ? &node : dom::ChildAt(node, point.offset);
  const dom::Node* before = after ? after->PreviousSibling() : parent.LastChild();
  for (; after; after = after->NextSibling()) {
    if (const auto caret = after->Box() ? CaretAtEdgeOf(*Box::Of(*after), false) : std::nullopt) return caret;
  }
  for (; before; before = before->PreviousSibling()) {
    if (const auto caret = before->Box() ? CaretAtEdgeOf(*Box::Of(*before), true) : std::nullopt) return caret;
  }
  return parent.Box() ? CaretInEmptyBox(*Box::Of(parent)) : std::nullopt;
}

void RevealCaret(const BoundaryPoint& point) {
  const std::optional<Caret> caret = CaretAt(point);
  if (caret) ScrollRectIntoView(*caret->container, {caret->rect.x, caret->rect.y, 1, caret->rect.height});
}

std::optional<BoundaryPoint> CaretPositionAt(dom::Element& scope, double x, double y) {
  const Box* limit = PlacedBoxOf(scope);
  if (!limit) return std::nullopt;
  const Box& viewport = *Box::Of(scope.NodeDocument());
  const Offset point = InDocument(viewport, x, y);
  const Box* start = nullptr;
  const Box* box = HitTest(viewport, point);
  for (; box && box != limit; box = box->Parent()) {
    if (IsOpaqueToCaret(*box)) {
      start = nullptr;
    } else if (!start && !box->LivesOnLines()) {
      start = box;
    }
  }
  return PositionIn(box && start ? *start : *limit, point);
}

bool IsOverText(dom::Document& document, double x, double y) {
  const Box& viewport = LayoutEngine::From(document).UpdateLayout();
  const Box* box = HitTest(viewport, InDocument(viewport, x, y));
  return box && SourceOfText(*box);
}

BoundaryPoint EdgeOfLine(const BoundaryPoint& point, bool is_right) {
  const std::optional<Caret> caret = CaretAt(point);
  if (!caret) return point;
  const LayoutRect& extent = caret->container->placement.fragment->scrollable_overflow;
  const LayoutRect edge = {is_right ? extent.Right() + 1 : extent.x - 1, MiddleOf(caret->rect), 0, 0};
  return PositionIn(*caret->container, ContentToDocument(*caret->container, edge).Origin());
}

std::optional<BoundaryPoint> PositionOnNextLine(dom::Element& scope, const BoundaryPoint& point, LayoutUnit x,
                                                bool is_below, LayoutUnit distance) {
  const std::optional<Caret> caret = CaretAt(point);
  const Box* root = caret ? PlacedBoxOf(scope) : nullptr;
  if (!root) return std::nullopt;
  const LayoutRect from = ContentToDocument(*caret->container, caret->rect);
  const Box* container = nullptr;
  std::pair<LayoutUnit, LayoutUnit> least;
  LayoutUnit y;
  for (const Box* box = root; box; box = box->Next(root)) {
    if (!box->placement.fragment || (box != root && IsOpaqueToCaret(*box))) continue;
    for (const LineItem& item : box->placement.fragment->items) {
      if (!HoldsCaret(item)) continue;
      const LayoutRect rect = ContentToDocument(*box, item.rect);
      const bool is_past = is_below ? MiddleOf(rect) > from.Bottom() + distance && rect.y > MiddleOf(from)
                                    : MiddleOf(rect) < from.y - distance && rect.Bottom() < MiddleOf(from);
      const std::pair gaps(GapTo(MiddleOf(from), rect.y, rect.Bottom()), GapTo(x, rect.x, rect.Right()));
      if (!is_past || (container && gaps >= least)) continue;
      container = box;
      least = gaps;
      y = MiddleOf(rect);
    }
  }
  return container ? std::optional(PositionIn(*container, {x, y})) : std::nullopt;
}

}  // namespace bulkhead::layout
