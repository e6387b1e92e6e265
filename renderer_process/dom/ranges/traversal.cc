#include "renderer_process/dom/ranges/traversal.h"

#include "renderer_process/dom/tree_traversal.h"

namespace bulkhead::dom {
namespace {

// The filter has used the traverser that is asking it.
constexpr uint16_t kReentered = UINT16_MAX;
// It has returned something else, such as false. Some steps take that as a skip, and some as a rejection.
constexpr uint16_t kNoVerdict = NodeFilter::kSkip + 1;

bool EndsStep(uint16_t verdict) { return verdict <= NodeFilter::kAccept || verdict == kReentered; }

Node* EdgeChild(const Node& node, bool forward) { return forward ? node.FirstChild() : node.LastChild(); }

Node* SiblingOnSide(const Node& node, bool forward) { return forward ? node.NextSibling() : node.PreviousSibling(); }

Node* PrecedingNode(const Node& node, const Node& root) {
  if (&node == &root) return nullptr;
  return node.PreviousSibling() ? &LastInclusiveDescendant(*node.PreviousSibling()) : node.Parent();
}

}  // namespace

void Traverser::Trace(Visitor* visitor) const {
  TreeFollower::Trace(visitor);
  visitor->Trace(root_);
  visitor->Trace(current_);
  visitor->Trace(filter_);
}

uint16_t Traverser::Judge(Node& node) {
  if (is_filtering_) return kReentered;
  if ((what_to_show_ >> (node.TypeNumber() - 1) & 1) == 0) return NodeFilter::kSkip;
  if (!filter_) return NodeFilter::kAccept;
  is_filtering_ = true;
  const std::optional<uint16_t> verdict = filter_->Judge(node);
  is_filtering_ = false;
  if (!verdict) return kThrew;
  return verdict >= NodeFilter::kAccept && verdict <= NodeFilter::kSkip ? *verdict : kNoVerdict;
}

DomResult<Node*> Traverser::Arrive(Node* node, uint16_t verdict) {
  if (verdict == kReentered) return Fail(DomError::kInvalidState, "A filter cannot use its own traverser.");
  if (verdict != NodeFilter::kAccept) return nullptr;
  current_ = node;
  return node;
}

DomResult<Node*> TreeWalker::ParentNode() {
  for (Node* node = current_.Get(); node != root_ && (node = node->Parent());) {
    if (const uint16_t verdict = Judge(*node); EndsStep(verdict)) return Arrive(node, verdict);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#concept-traverse-children
DomResult<Node*> TreeWalker::ToChild(bool forward) {
  for (Node* node = EdgeChild(*current_, forward); node;) {
    const uint16_t verdict = Judge(*node);
    if (EndsStep(verdict)) return Arrive(node, verdict);
    if (verdict == NodeFilter::kSkip && node->HasChildNodes()) {
      node = EdgeChild(*node, forward);
      continue;
    }
    while (!SiblingOnSide(*node, forward)) {
      node = node->Parent();
      if (!node || node == root_ || node == current_) return nullptr;
    }
    node = SiblingOnSide(*node, forward);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#concept-traverse-siblings
DomResult<Node*> TreeWalker::ToSibling(bool forward) {
  for (Node* node = current_.Get(); node != root_;) {
    for (Node* next = SiblingOnSide(*node, forward); next;) {
      const uint16_t verdict = Judge(*(node = next));
      if (EndsStep(verdict)) return Arrive(node, verdict);
      next = verdict != NodeFilter::kReject && node->HasChildNodes() ? EdgeChild(*node, forward)
                                                                     : SiblingOnSide(*node, forward);
    }
    node = node->Parent();
    if (!node || node == root_) break;
    if (const uint16_t verdict = Judge(*node); EndsStep(verdict))
      return Arrive(nullptr, verdict == NodeFilter::kAccept ? kThrew : verdict);
  }
  return nullptr;
}

DomResult<Node*> TreeWalker::NextNode() {
  uint16_t verdict = NodeFilter::kSkip;
  for (Node* node = current_.Get();
       (node = (verdict == NodeFilter::kReject ? NextSkippingChildren : NextInTree)(*node, root_.Get()));) {
    verdict = Judge(*node);
    if (EndsStep(verdict)) return Arrive(node, verdict);
  }
  return nullptr;
}

DomResult<Node*> TreeWalker::PreviousNode() {
  for (Node* node = current_.Get(); node != root_ && node->Parent();) {
    const bool goes_up = !node->PreviousSibling();
    node = goes_up ? node->Parent() : node->PreviousSibling();
    uint16_t verdict = Judge(*node);
    while (!goes_up && (verdict == NodeFilter::kAccept || verdict == NodeFilter::kSkip || verdict == kNoVerdict) &&
           node->HasChildNodes()) {
      verdict = Judge(*(node = node->LastChild()));
    }
    if (EndsStep(verdict)) return Arrive(node, verdict);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#concept-nodeiterator-traverse
DomResult<Node*> NodeIterator::Step(bool forward) {
  const auto advance = [&](const Node& from) {
    return forward ? NextInTree(from, root_.Get()) : PrecedingNode(from, *root_);
  };
  for (Node* node = is_before_ == forward ? current_.Get() : advance(*current_); node; node = advance(*node)) {
    const uint16_t verdict = Judge(*node);
    if (verdict == NodeFilter::kAccept) is_before_ = !forward;
    if (EndsStep(verdict)) return Arrive(node, verdict);
  }
  return nullptr;
}

// https://dom.spec.whatwg.org/#nodeiterator-pre-removing-steps
void NodeIterator::NodeWillBeRemoved(Node& node) {
  if (!node.Contains(current_.Get()) || node.Contains(root_.Get())) return;
  Node* next = is_before_ ? NextSkippingChildren(node, root_.Get()) : nullptr;
  is_before_ = next != nullptr;
  current_ = next ? next : PrecedingNode(node, *root_);
}

}  // namespace bulkhead::dom
