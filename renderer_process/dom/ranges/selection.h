#pragma once

#include "renderer_process/dom/ranges/range.h"

namespace bulkhead::dom {

// What is selected in a document: one range or none, and which end of it is the anchor.
// https://w3c.github.io/selection-api/#selection-interface
class Selection final : public ScriptObject {
 public:
  // Null for a document that no frame shows.
  static Selection* Of(Document& document);

  explicit Selection(Document& document);

  std::string_view InterfaceName() const override { return "Selection"; }
  void Trace(Visitor* visitor) const override;

  Document& GetDocument() const { return *document_; }
  Range* GetRange() const { return range_.Get(); }
  Node* AnchorNode() const { return range_ ? Anchor().node.Get() : nullptr; }
  uint32_t AnchorOffset() const { return range_ ? Anchor().offset : 0; }
  Node* FocusNode() const { return range_ ? Focus().node.Get() : nullptr; }
  uint32_t FocusOffset() const { return range_ ? Focus().offset : 0; }
  bool IsCollapsed() const { return !range_ || range_->IsCollapsed(); }
  uint32_t RangeCount() const { return range_ ? 1 : 0; }
  std::string_view Type() const { return !range_ ? "None" : IsCollapsed() ? "Caret" : "Range"; }
  std::string_view Direction() const { return IsCollapsed() ? "none" : is_backward_ ? "backward" : "forward"; }

  DomResult<Range*> RangeAt(uint32_t index);
  void AddRange(Range& range);
  DomResult<void> RemoveRange(Range& range);
  void RemoveAllRanges() { Replace(nullptr, false); }
  DomResult<void> Collapse(Node* node, std::optional<uint32_t> offset);
  DomResult<void> CollapseToStart();
  DomResult<void> CollapseToEnd();
  DomResult<void> Extend(Node& node, std::optional<uint32_t> offset);
  DomResult<void> SetBaseAndExtent(Node& anchor_node, uint32_t anchor_offset, Node& focus_node, uint32_t focus_offset);
  DomResult<void> SelectAllChildren(Node& node) {
    return SetBaseAndExtent(node, 0, node, node.IsCharacterData() ? 0 : LengthOf(node));
  }
  DomResult<void> DeleteFromDocument() { return range_ ? range_->DeleteContents() : DomResult<void>(); }
  bool ContainsNode(Node& node, std::optional<bool> allows_part) const;

  void RangeMoved();

 private:
  const BoundaryPoint& Anchor() const { return is_backward_ ? range_->End() : range_->Start(); }
  const BoundaryPoint& Focus() const { return is_backward_ ? range_->Start() : range_->End(); }
  bool CanHold(const Node& node) const;
  void Replace(Range* range, bool is_backward);
  void QueueChangeEvent();

  Member<Document> document_;
  Member<Range> range_;
  bool is_backward_ = false;
  bool script_has_range_ = false;
  bool change_is_queued_ = false;
};

}  // namespace bulkhead::dom
