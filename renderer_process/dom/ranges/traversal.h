#pragma once

#include <optional>

#include "renderer_process/dom/node.h"
#include "renderer_process/dom/ranges/tree_follower.h"

// https://dom.spec.whatwg.org/#traversal
namespace bulkhead::dom {

class NodeFilter : public GcObject {
 public:
  enum Verdict : uint16_t { kAccept = 1, kReject = 2, kSkip = 3 };

  // Absent once script has thrown.
  virtual std::optional<uint16_t> Judge(Node& node) = 0;
};

// What TreeWalker and NodeIterator share. A step that the filter ends by throwing gives null.
class Traverser : public TreeFollower {
 public:
  Traverser(Node& root, uint32_t what_to_show, NodeFilter* filter)
      : root_(&root), current_(&root), filter_(filter), what_to_show_(what_to_show) {}

  void Trace(Visitor* visitor) const override;

  Node& Root() const { return *root_; }
  uint32_t WhatToShow() const { return what_to_show_; }
  NodeFilter* Filter() const { return filter_.Get(); }
  Node& Current() const { return *current_; }
  void SetCurrent(Node& node) { current_ = &node; }

 protected:
  static constexpr uint16_t kThrew = 0;

  // https://dom.spec.whatwg.org/#concept-node-filter
  uint16_t Judge(Node& node);
  // The result of a step that has ended at `node` with that verdict.
  DomResult<Node*> Arrive(Node* node, uint16_t verdict);
  Node& FollowedNode() const override { return *root_; }
  void NodeWillBeRemoved(Node&) override {}

  Member<Node> root_;
  Member<Node> current_;

 private:
  Member<NodeFilter> filter_;
  uint32_t what_to_show_;
  bool is_filtering_ = false;
};

class TreeWalker final : public Traverser {
 public:
  using Traverser::Traverser;

  std::string_view InterfaceName() const override { return "TreeWalker"; }

  DomResult<Node*> ParentNode();
  DomResult<Node*> FirstChild() { return ToChild(/*forward=*/true); }
  DomResult<Node*> LastChild() { return ToChild(/*forward=*/false); }
  DomResult<Node*> NextSibling() { return ToSibling(/*forward=*/true); }
  DomResult<Node*> PreviousSibling() { return ToSibling(/*forward=*/false); }
  DomResult<Node*> NextNode();
  DomResult<Node*> PreviousNode();

 private:
  DomResult<Node*> ToChild(bool forward);
  DomResult<Node*> ToSibling(bool forward);
};

class NodeIterator final : public Traverser {
 public:
  NodeIterator(Node& root, uint32_t what_to_show, NodeFilter* filter) : Traverser(root, what_to_show, filter) {}

  std::string_view InterfaceName() const override { return "NodeIterator"; }

  bool IsBeforeCurrent() const { return is_before_; }
  DomResult<Node*> NextNode() { return Step(/*forward=*/true); }
  DomResult<Node*> PreviousNode() { return Step(/*forward=*/false); }

 private:
  DomResult<Node*> Step(bool forward);
  void NodeWillBeRemoved(Node& node) override;

  bool is_before_ = true;
};

}  // namespace bulkhead::dom
