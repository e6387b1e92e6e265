#pragma once

#include <compare>

#include "renderer_process/dom/node.h"
#include "renderer_process/dom/ranges/tree_follower.h"

// https://dom.spec.whatwg.org/#ranges
namespace bulkhead::dom {

class DocumentFragment;
class Selection;

// https://dom.spec.whatwg.org/#concept-node-length
uint32_t LengthOf(const Node& node);
uint32_t IndexInParent(const Node& node);
// Null past the end.
Node* ChildAt(const Node& parent, uint32_t index);

struct BoundaryPoint {
  // Fails for a doctype, and for an offset past the end.
  static DomResult<BoundaryPoint> Checked(Node& node, uint32_t offset);
  // `node` must have a parent.
  static BoundaryPoint Before(Node& node) { return {node.Parent(), IndexInParent(node)}; }
  static BoundaryPoint After(Node& node) { return {node.Parent(), IndexInParent(node) + 1}; }

  bool operator==(const BoundaryPoint&) const = default;
  // Both must be in one tree. https://dom.spec.whatwg.org/#concept-range-bp-position
  std::strong_ordering operator<=>(const BoundaryPoint& other) const;

  Member<Node> node;
  uint32_t offset = 0;
};

// By itself it is a StaticRange, which no document tells of any change.
class AbstractRange : public TreeFollower {
 public:
  AbstractRange(const BoundaryPoint& start, const BoundaryPoint& end) : start_(start), end_(end) {}

  std::string_view InterfaceName() const override { return "StaticRange"; }
  void Trace(Visitor* visitor) const override;

  const BoundaryPoint& Start() const { return start_; }
  const BoundaryPoint& End() const { return end_; }
  Node& StartContainer() const { return *start_.node; }
  uint32_t StartOffset() const { return start_.offset; }
  Node& EndContainer() const { return *end_.node; }
  uint32_t EndOffset() const { return end_.offset; }
  bool IsCollapsed() const { return start_ == end_; }

 protected:
  Node& FollowedNode() const override { return *start_.node; }
  void NodeWillBeRemoved(Node&) override {}

  BoundaryPoint start_;
  BoundaryPoint end_;
};

class Range final : public AbstractRange {
 public:
  static Range& Create(Node& root);
  static Range& Between(const BoundaryPoint& start, const BoundaryPoint& end);

  using AbstractRange::AbstractRange;

  std::string_view InterfaceName() const override { return "Range"; }
  void Trace(Visitor* visitor) const override;

  // The points must be in order, and in one tree.
  void Set(const BoundaryPoint& start, const BoundaryPoint& end);
  DomResult<void> SetStart(Node& node, uint32_t offset);
  DomResult<void> SetEnd(Node& node, uint32_t offset);
  template <bool kIsStart, bool kAfter>
  DomResult<void> SetBeside(Node& node) {
    if (!node.Parent()) return Fail(DomError::kInvalidNodeType, "The node has no parent.");
    return (this->*(kIsStart ? &Range::SetStart : &Range::SetEnd))(*node.Parent(), IndexInParent(node) + kAfter);
  }
  void Collapse(std::optional<bool> to_start);
  DomResult<void> SelectNode(Node& node);
  DomResult<void> SelectNodeContents(Node& node);
  Range& CloneRange() const { return Between(start_, end_); }

  Node& CommonAncestor() const;
  DomResult<int32_t> CompareBoundaryPoints(uint16_t how, Range& other) const;
  DomResult<int32_t> ComparePoint(Node& node, uint32_t offset) const;
  DomResult<bool> IsPointInRange(Node& node, uint32_t offset) const;
  bool IntersectsNode(Node& node) const;

  // The nodes from First() up to PastLast(), in tree order, are those that start inside the range, and the text that
  // it starts in. Either may be null.
  Node* First() const;
  Node* PastLast() const;
  // The offsets in `node`, which is one of those, that the range covers.
  std::pair<uint32_t, uint32_t> PartOf(const Node& node) const;
  DomString ToString() const;

  // range_contents.cc
  DomResult<void> DeleteContents();
  DomResult<DocumentFragment*> ExtractContents();
  DomResult<DocumentFragment*> CloneContents();
  DomResult<void> InsertNode(Node& node);
  DomResult<void> SurroundContents(Node& parent);

  // It is told when script moves this range.
  void SetSelection(Selection* selection);

 private:
  DomResult<DocumentFragment*> TakeContents(bool removes, bool keeps);

  void NodeWasInserted(Node& node) override;
  void NodeWillBeRemoved(Node& node) override;
  void TextWasReplaced(CharacterData& text, uint32_t offset, uint32_t removed, uint32_t added) override;
  void TextWasSplit(Node& text, uint32_t offset) override;
  void TextWasMerged(Node& text, Node& into, uint32_t offset) override;

  Member<Selection> selection_;
};

}  // namespace bulkhead::dom
