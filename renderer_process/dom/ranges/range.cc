#include "renderer_process/dom/ranges/range.h"

#include <algorithm>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/ranges/selection.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {
namespace {

bool AreInOneTree(const BoundaryPoint& point, Node& node) { return &point.node->Root() == &node.Root(); }

int32_t SignOf(std::strong_ordering order) { return (order > 0) - (order < 0); }

// The first node that starts at or after the point.
Node* NodeAfter(const BoundaryPoint& point) {
  Node* child = ChildAt(*point.node, point.offset);
  return child ? child : NextSkippingChildren(*point.node, nullptr);
}

}  // namespace

uint32_t LengthOf(const Node& node) {
  if (const auto* text = As<CharacterData>(&node)) return text->Length();
  return node.LastChild() ? IndexInParent(*node.LastChild()) + 1 : 0;
}

uint32_t IndexInParent(const Node& node) {
  uint32_t index = 0;
  for (const Node* at = node.PreviousSibling(); at; at = at->PreviousSibling()) ++index;
  return index;
}

Node* ChildAt(const Node& parent, uint32_t index) {
  Node* child = parent.FirstChild();
  for (; child && index > 0; --index) child = child->NextSibling();
  return child;
}

DomResult<BoundaryPoint> BoundaryPoint::Checked(Node& node, uint32_t offset) {
  if (node.IsDocumentType()) return Fail(DomError::kInvalidNodeType, "A doctype cannot hold a boundary point.");
  if (offset > 0 && offset > LengthOf(node))
    return Fail(DomError::kIndexSize, "The offset is past the end of the node.");
  return BoundaryPoint{&node, offset};
}

std::strong_ordering BoundaryPoint::operator<=>(const BoundaryPoint& other) const {
  if (node == other.node) return offset <=> other.offset;
  if (other.node->Precedes(*node)) return 0 <=> (other <=> *this);
  const Node* child = other.node.Get();
  while (child && child->Parent() != node) child = child->Parent();
  return child && IndexInParent(*child) < offset ? std::strong_ordering::greater : std::strong_ordering::less;
}

void AbstractRange::Trace(Visitor* visitor) const {
  TreeFollower::Trace(visitor);
  visitor->Trace(start_.node);
  visitor->Trace(end_.node);
}

Range& Range::Create(Node& root) { return Between({&root}, {&root}); }

Range& Range::Between(const BoundaryPoint& start, const BoundaryPoint& end) {
  Range& range = *Make<Range>(start, end);
  start.node->NodeDocument().AddFollower(range);
  return range;
}

void Range::Trace(Visitor* visitor) const {
  AbstractRange::Trace(visitor);
  visitor->Trace(selection_);
}

void Range::Set(const BoundaryPoint& start, const BoundaryPoint& end) {
  Document& before = start_.node->NodeDocument();
  std::tie(start_, end_) = std::pair(start, end);
  if (Document& document = start_.node->NodeDocument(); &document != &before) {
    before.RemoveFollower(*this);
    document.AddFollower(*this);
  }
  if (selection_) selection_->RangeMoved();
}

void Range::SetSelection(Selection* selection) { selection_ = selection; }

// https://dom.spec.whatwg.org/#concept-range-bp-set
DomResult<void> Range::SetStart(Node& node, uint32_t offset) {
  return BoundaryPoint::Checked(node, offset).transform([&](const BoundaryPoint& point) {
    Set(point, AreInOneTree(end_, node) && point <= end_ ? end_ : point);
  });
}

DomResult<void> Range::SetEnd(Node& node, uint32_t offset) {
  return BoundaryPoint::Checked(node, offset).transform([&](const BoundaryPoint& point) {
    Set(AreInOneTree(start_, node) && start_ <= point ? start_ : point, point);
  });
}

void Range::Collapse(std::optional<bool> to_start) { to_start == true ? Set(start_, start_) : Set(end_, end_); }

DomResult<void> Range::SelectNode(Node& node) {
  if (!node.Parent()) return Fail(DomError::kInvalidNodeType, "The node has no parent.");
  Set(BoundaryPoint::Before(node), BoundaryPoint::After(node));
  return {};
}

DomResult<void> Range::SelectNodeContents(Node& node) {
  return BoundaryPoint::Checked(node, 0).transform(
      [&](const BoundaryPoint& start) { Set(start, {&node, LengthOf(node)}); });
}

Node& Range::CommonAncestor() const {
  Node* ancestor = start_.node.Get();
  while (!ancestor->Contains(end_.node.Get())) ancestor = ancestor->Parent();
  return *ancestor;
}

DomResult<int32_t> Range::CompareBoundaryPoints(uint16_t how, Range& other) const {
  enum : uint8_t { kStartToStart, kStartToEnd, kEndToEnd, kEndToStart };
  if (how > kEndToStart) return Fail(DomError::kNotSupported, "That is no way to compare ranges.");
  if (!AreInOneTree(start_, other.StartContainer()))
    return Fail(DomError::kWrongDocument, "The ranges are in different trees.");
  return SignOf((how == kStartToStart || how == kEndToStart ? start_ : end_) <=>
                (how <= kStartToEnd ? other.start_ : other.end_));
}

DomResult<int32_t> Range::ComparePoint(Node& node, uint32_t offset) const {
  if (!AreInOneTree(start_, node)) return Fail(DomError::kWrongDocument, "The node is in another tree.");
  return BoundaryPoint::Checked(node, offset).transform([&](const BoundaryPoint& point) -> int32_t {
    return point < start_ ? -1 : point > end_;
  });
}

DomResult<bool> Range::IsPointInRange(Node& node, uint32_t offset) const {
  if (!AreInOneTree(start_, node)) return false;
  return ComparePoint(node, offset).transform([](int32_t side) { return side == 0; });
}

bool Range::IntersectsNode(Node& node) const {
  return AreInOneTree(start_, node) &&
         (!node.Parent() || (BoundaryPoint::Before(node) < end_ && BoundaryPoint::After(node) > start_));
}

Node* Range::First() const { return start_.node->IsCharacterData() ? start_.node.Get() : NodeAfter(start_); }

Node* Range::PastLast() const { return NodeAfter(end_); }

std::pair<uint32_t, uint32_t> Range::PartOf(const Node& node) const {
  return {start_.node == &node ? start_.offset : 0, end_.node == &node ? end_.offset : LengthOf(node)};
}

DomString Range::ToString() const {
  DomStringBuilder text;
  for (const Node *node = First(), *past = PastLast(); node != past; node = NextInTree(*node, nullptr)) {
    if (!node->IsText()) continue;
    const auto [from, to] = PartOf(*node);
    text.Append(As<Text>(node)->Data().View().Substring(from, to - from));
  }
  return text.Take();
}

// No offset can be past a last child, which spares appending the count of its siblings.
void Range::NodeWasInserted(Node& node) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node == node.Parent() && point->offset > 0 && node.NextSibling() && point->offset > IndexInParent(node))
      ++point->offset;
  }
}

// https://dom.spec.whatwg.org/#live-range-pre-remove-steps
void Range::NodeWillBeRemoved(Node& node) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (node.Contains(point->node.Get())) {
      *point = BoundaryPoint::Before(node);
    } else if (point->node == node.Parent() && point->offset > 0 && point->offset > IndexInParent(node)) {
      --point->offset;
    }
  }
}

void Range::TextWasReplaced(CharacterData& text, uint32_t offset, uint32_t removed, uint32_t added) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node != &text || point->offset <= offset) continue;
    point->offset = point->offset <= offset + removed ? offset : point->offset - removed + added;
  }
}

void Range::TextWasSplit(Node& text, uint32_t offset) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node == &text && point->offset > offset) {
      *point = {text.NextSibling(), point->offset - offset};
    } else if (point->node == text.Parent() && *point == BoundaryPoint::After(text)) {
      ++point->offset;
    }
  }
}

void Range::TextWasMerged(Node& text, Node& into, uint32_t offset) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node == &text) {
      *point = {&into, offset + point->offset};
    } else if (point->node == text.Parent() && *point == BoundaryPoint::Before(text)) {
      *point = {&into, offset};
    }
  }
}

}  // namespace bulkhead::dom
