#include "renderer_process/dom/ranges/selection.h"

#include <algorithm>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/document_host.h"
#include "renderer_process/scheduler/event_loop.h"

namespace bulkhead::dom {
namespace {

std::unexpected<DomError> NothingIsSelected() { return Fail(DomError::kInvalidState, "There is no selection."); }

}  // namespace

Selection* Selection::Of(Document& document) {
  if (!document.Host()) return nullptr;
  if (!document.Part(DocumentSlot::kSelection)) document.SetPart(DocumentSlot::kSelection, Make<Selection>(document));
  return static_cast<Selection*>(document.Part(DocumentSlot::kSelection));
}

Selection::Selection(Document& document) : document_(&document) {}

void Selection::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  visitor->Trace(document_);
  visitor->Trace(range_);
}

DomResult<Range*> Selection::RangeAt(uint32_t index) {
  if (index >= RangeCount()) return Fail(DomError::kIndexSize, "There is no range at that index.");
  script_has_range_ = true;
  return range_.Get();
}

void Selection::AddRange(Range& range) {
  if (range_ || !CanHold(range.StartContainer())) return;
  Replace(&range, false);
  script_has_range_ = true;
}

DomResult<void> Selection::RemoveRange(Range& range) {
  if (range_ != &range) return Fail(DomError::kNotFound, "The range is not the selection's.");
  RemoveAllRanges();
  return {};
}

DomResult<void> Selection::Collapse(Node* node, std::optional<uint32_t> offset) {
  if (node) return SetBaseAndExtent(*node, offset.value_or(0), *node, offset.value_or(0));
  RemoveAllRanges();
  return {};
}

DomResult<void> Selection::CollapseToStart() {
  return range_ ? Collapse(&range_->StartContainer(), range_->StartOffset()) : NothingIsSelected();
}

DomResult<void> Selection::CollapseToEnd() {
  return range_ ? Collapse(&range_->EndContainer(), range_->EndOffset()) : NothingIsSelected();
}

DomResult<void> Selection::Extend(Node& node, std::optional<uint32_t> offset) {
  return range_ ? SetBaseAndExtent(*AnchorNode(), AnchorOffset(), node, offset.value_or(0)) : NothingIsSelected();
}

DomResult<void> Selection::SetBaseAndExtent(Node& anchor_node, uint32_t anchor_offset, Node& focus_node,
                                            uint32_t focus_offset) {
  const DomResult<BoundaryPoint> anchor = BoundaryPoint::Checked(anchor_node, anchor_offset);
  const DomResult<BoundaryPoint> focus = BoundaryPoint::Checked(focus_node, focus_offset);
  if (!anchor || !focus) return std::unexpected((anchor ? focus : anchor).error());
  if (!CanHold(anchor_node) || !CanHold(focus_node)) return {};
  const BoundaryPoint& from = &anchor_node.Root() == &focus_node.Root() ? *anchor : *focus;
  if (range_ && Anchor() == from && Focus() == *focus && !script_has_range_) return {};
  Replace(&Range::Between(std::min(from, *focus), std::max(from, *focus)), *focus < from);
  return {};
}

bool Selection::ContainsNode(Node& node, std::optional<bool> allows_part) const {
  if (!range_ || &node.Root() != &range_->StartContainer().Root()) return false;
  const BoundaryPoint first = {&node, 0};
  const BoundaryPoint last = {&node, LengthOf(node)};
  return allows_part == true ? range_->Start() <= last && range_->End() >= first
                             : range_->Start() <= first && range_->End() >= last;
}

void Selection::RangeMoved() { CanHold(range_->StartContainer()) ? QueueChangeEvent() : RemoveAllRanges(); }

bool Selection::CanHold(const Node& node) const { return node.IsConnected() && document_ == &node.NodeDocument(); }

void Selection::Replace(Range* range, bool is_backward) {
  if (!range && !range_) return;
  if (range_) range_->SetSelection(nullptr);
  // Or each click would leave a range that every change to the tree must update, until the next collection.
  if (range_ && !script_has_range_) document_->RemoveFollower(*range_);
  script_has_range_ = false;
  range_ = range;
  is_backward_ = is_backward;
  if (range) range->SetSelection(this);
  QueueChangeEvent();
}

// https://w3c.github.io/selection-api/#scheduling-selectionchange-event
void Selection::QueueChangeEvent() {
  if (std::exchange(change_is_queued_, true)) return;
  if (document_->Host()) document_->Host()->ScheduleFrame();
  scheduler::EventLoop::Current().Post(scheduler::TaskSource::kUserInteraction, [self = Persistent(this)] {
    self->change_is_queued_ = false;
    if (self->document_->Host()) self->document_->FireEvent("selectionchange"_name);
  });
}

}  // namespace bulkhead::dom
