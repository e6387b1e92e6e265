#include "renderer_process/input/editing/undo_history.h"

#include <unordered_map>

#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::input {

void UndoHistory::Trace(Visitor* visitor) const {
  for (const std::deque<Step>* steps : {&done_, &undone_}) {
    for (const Step& step : *steps) {
      visitor->Trace(step.root);
      visitor->Trace(step.anchor.node);
      visitor->Trace(step.focus.node);
      for (const Step::Entry& entry : step.entries) visitor->Trace(entry.node);
    }
  }
}

void UndoHistory::Record(const TextSelection& selection) {
  undone_.clear();
  if (done_.size() == kMaxSteps) done_.pop_front();
  done_.push_back(Step::Of(*selection.scope, selection.anchor, selection.focus));
}

dom::Element* UndoHistory::NextTarget(bool redoes) {
  std::deque<Step>& steps = redoes ? undone_ : done_;
  while (!steps.empty() && !steps.back().root->IsConnected()) steps.pop_back();
  return steps.empty() ? nullptr : static_cast<dom::Element*>(steps.back().root.Get());
}

void UndoHistory::Travel(bool redoes) {
  dom::Element* root = NextTarget(redoes);
  if (!root) return;
  std::deque<Step>& from = redoes ? undone_ : done_;
  std::deque<Step>& to = redoes ? done_ : undone_;
  const Step step = std::move(from.back());
  from.pop_back();
  RootedVector<dom::Node> alive;
  for (const Step::Entry& entry : step.entries) alive.push_back(entry.node.Get());
  const std::optional<TextSelection> now = TextSelection::Of(root->NodeDocument());
  to.push_back(now && now->scope == root ? Step::Of(*root, now->anchor, now->focus) : Step::Of(*root, {root}, {root}));
  step.Restore();
}

UndoHistory::Step UndoHistory::Step::Of(dom::Node& root, const dom::BoundaryPoint& anchor,
                                        const dom::BoundaryPoint& focus) {
  if (const auto* control = dom::As<html::TextControl>(&root)) return {&root, anchor, focus, control->Text()};
  Step step = {&root, anchor, focus};
  for (dom::Node& node : dom::DescendantsOf(root))
    step.entries.push_back({&node, node.Parent(), node.NodeValue().value_or(DomString())});
  return step;
}

void UndoHistory::Step::Restore() const {
  if (auto* control = dom::As<html::TextControl>(root.Get()))
    control->ReplaceByUser({0, static_cast<uint32_t>(control->Text().size())}, text);
  // For each parent, the last of its children that is back in place.
  std::unordered_map<dom::Node*, dom::Node*> last;
  const auto next_in = [&last](dom::Node* parent) {
    return last[parent] ? last[parent]->NextSibling() : parent->FirstChild();
  };
  for (const auto& [node, parent, data] : entries) {
    if (dom::Node* place = next_in(parent.Get()); place != node) std::ignore = parent->InsertBefore(*node, place);
    last[parent.Get()] = node.Get();
    if (auto* text_node = dom::As<dom::CharacterData>(node.Get()); text_node && text_node->Data() != data)
      text_node->SetData(data);
  }
  const auto trim = [&next_in](dom::Node* parent) {
    while (dom::Node* extra = next_in(parent)) extra->Remove();
  };
  if (!html::TextControl::IsInstance(*root)) trim(root.Get());
  for (const Entry& entry : entries) trim(entry.node.Get());
  TextSelection{root.Get(), anchor, focus}.Apply();
}

}  // namespace bulkhead::input
